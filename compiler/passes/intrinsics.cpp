// A call consumes its arguments and an op only borrows them, so each expansion ends in releases.
#include "compiler/passes/intrinsics.h"

#include "compiler/passes/editing.h"
#include "compiler/passes/types/operators.h"

#include <algorithm>
#include <optional>
#include <utility>

namespace howdah::passes {

using namespace ir;

namespace {

enum class Shape : uint8_t { OneOp, TypeTest, Minimum, Maximum, Absolute, Quotient };

struct Intrinsic {
    std::string_view name;
    size_t arity;
    Type argument; ///< What every argument must be.
    Type result;
    Shape shape;
    Op op = Op::Select;
};

constexpr Intrinsic intrinsics[] = {
    {"strlen", 1, types::string, types::integer, Shape::OneOp, Op::StringLength},
    {"ord", 1, types::string, types::integer, Shape::OneOp, Op::StringFirstByte},
    {"count", 1, types::array, types::integer, Shape::OneOp, Op::ArrayCount},
    {"sizeof", 1, types::array, types::integer, Shape::OneOp, Op::ArrayCount},
    {"sqrt", 1, types::number, types::real, Shape::OneOp, Op::NumberSquareRoot},
    {"min", 2, types::integer, types::integer, Shape::Minimum},
    {"max", 2, types::integer, types::integer, Shape::Maximum},
    {"abs", 1, types::integer, types::integer, Shape::Absolute},
    {"intdiv", 2, types::integer, types::integer, Shape::Quotient, Op::IntDivide},
};

std::optional<Intrinsic> findIntrinsic(const Function& function, const Instruction& call) {
    if (call.op != Op::CallBuiltin) {
        return std::nullopt;
    }
    const Intrinsic typeTest{call.name,       1,          types::mixed, types::boolean,
                             Shape::TypeTest, Op::HasType};
    const Intrinsic* listed = std::ranges::find(intrinsics, call.name.str(), &Intrinsic::name);
    if (listed == std::end(intrinsics) && typeTestedBy(call.name).isEmpty()) {
        return std::nullopt;
    }
    const Intrinsic& intrinsic = listed == std::end(intrinsics) ? typeTest : *listed;
    const auto mayFit = [&](ValueId value) {
        return function.typeOf(value).mayBe(intrinsic.argument);
    };
    if (call.operands.size() != intrinsic.arity || !std::ranges::all_of(call.operands, mayFit) ||
        !function.typeOf(call.result).mayBe(intrinsic.result)) {
        return std::nullopt;
    }
    const abi::Constant* divisor = function.literalOf(call.operands.back());
    if (intrinsic.shape == Shape::Quotient && (divisor == nullptr || divisor->integer <= 0)) {
        return std::nullopt;
    }
    return intrinsic;
}

class Expander {
public:
    Expander(Context& context, Function& function) : context_(context), function_(function) {}

    void expandBlock(BlockId block) {
        current_ = block;
        for (Instruction& instruction : std::exchange(function_[block].instructions, {})) {
            if (const auto intrinsic = findIntrinsic(function_, instruction)) {
                call_ = instruction;
                expand(*intrinsic);
            } else {
                append(std::move(instruction));
            }
        }
    }

    Replacements replacements;

private:
    Instruction& append(Instruction instruction) {
        return function_[current_].instructions.emplace_back(std::move(instruction));
    }

    Instruction& emit(Type type, Op op, ValueList operands) {
        Instruction& added = append(context_.make(function_, type, op, call_, std::move(operands)));
        context_.explain(added, "does the work of " + call_.name.str() + "() with no call");
        return added;
    }

    void expand(const Intrinsic& intrinsic) {
        BlockId slow;
        ValueList arguments = call_.operands;
        for (ValueId& argument : arguments) {
            if (!function_.typeOf(argument).isWithin(intrinsic.argument)) {
                slow = slow ? slow : addBlockLike(function_, current_, call_.name.str() + ".call");
                argument = guard(argument, intrinsic.argument, slow);
            }
        }
        const ValueId result = compute(intrinsic, arguments);
        const bool mayDestruct = std::ranges::any_of(arguments, [&](ValueId value) {
            return function_.typeOf(value).mayBe(types::destructible);
        });
        releaseArguments("last use: passed to " + call_.name.str() + "()");
        if (mayDestruct && context_.module().hasDestructors) {
            append(context_.make(Op::Poll, call_)).unwind = call_.unwind;
        }
        if (slow) {
            rejoin(result, slow);
        } else {
            replacements.add(call_.result, result);
            context_.explain(call_, "an op does the same for arguments of these types");
        }
    }

    ValueId guard(ValueId argument, Type wanted, BlockId otherwise) {
        Instruction& test = emit(types::boolean, Op::HasType, {argument});
        test.number = wanted.bits;
        Instruction branch = context_.make(Op::Branch, call_, {test.result});
        const BlockId fast = addBlockLike(function_, current_, call_.name.str() + ".inline");
        branch.targets = {{fast}, {otherwise}};
        append(std::move(branch));
        current_ = fast;
        return emit(function_.typeOf(argument) & wanted, Op::Refine, {argument}).result;
    }

    void rejoin(ValueId result, BlockId slow) {
        const BlockId done = addBlockLike(function_, current_, call_.name.str() + ".done");
        function_[done].parameters = {call_.result};
        append(context_.makeJump(call_, {done, {result}}));
        current_ = slow;
        call_.result = function_.addValue(function_.typeOf(call_.result));
        context_.explain(call_, "it is called only for arguments of other types");
        append(call_);
        append(context_.makeJump(call_, {done, {call_.result}}));
        current_ = done;
    }

    void releaseArguments(const std::string& reason) {
        for (const ValueId argument : call_.operands) {
            if (!function_.isTrivial(argument)) {
                append(context_.make(Op::Release, call_, {argument})).reason = reason;
            }
        }
    }

    BlockId makeCleanup() {
        const BlockId cleanup = addBlockLike(function_, call_.unwind, "cleanup");
        const BlockId home = std::exchange(current_, cleanup);
        releaseArguments("unwinding");
        append(context_.makeJump(call_, {call_.unwind}));
        current_ = home;
        return cleanup;
    }

    /// The second if `smaller` is below `larger`, or else the third.
    ValueId choose(ValueId smaller, ValueId larger, ValueId ifBelow, ValueId otherwise) {
        const ValueId isBelow = emit(types::boolean, Op::NumberLess, {smaller, larger}).result;
        const Type type = function_.typeOf(ifBelow) | function_.typeOf(otherwise);
        return emit(type, Op::Select, {isBelow, ifBelow, otherwise}).result;
    }

    ValueId compute(const Intrinsic& intrinsic, const ValueList& arguments) {
        const ValueId first = arguments.front();
        const ValueId last = arguments.back();
        switch (intrinsic.shape) {
        case Shape::Minimum:
            return choose(last, first, last, first);
        case Shape::Maximum:
            return choose(first, last, last, first);
        case Shape::Absolute: {
            const ValueId zero = function_.addLiteral(abi::Constant::ofInt(0));
            const Type type = function_.typeOf(call_.result) & types::number;
            return choose(first, zero, emit(type, Op::NumberSubtract, {zero, first}).result, first);
        }
        default:
            break;
        }
        const BlockId cleanup = info(intrinsic.op).has(Throws) ? makeCleanup() : BlockId();
        Instruction& instruction = emit(intrinsic.result, intrinsic.op, arguments);
        instruction.unwind = cleanup;
        instruction.number = typeTestedBy(call_.name.str()).bits;
        return instruction.result;
    }

    Context& context_;
    Function& function_;
    BlockId current_;
    Instruction call_;
};

} // namespace

void expandIntrinsics(Context& context, Function& function) {
    Expander expander(context, function);
    const auto count = static_cast<uint32_t>(function.blocks.size());
    for (BlockId block{0}; block.index < count; ++block.index) {
        expander.expandBlock(block);
    }
    expander.replacements.applyTo(function);
}

} // namespace howdah::passes
