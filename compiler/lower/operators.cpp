// Arithmetic, comparison, concatenation and casts.
#include "compiler/lower/constructs.h"
#include "compiler/lower/literals.h"
#include "compiler/sema/sema.h"

namespace howdah::lower {

namespace {

using syntax::BinaryOperator;

/// Gathers strings for one concat.
class Rope {
public:
    Rope(FunctionLowering& lowering, At at) : lowering(lowering), at(at) {}

    void add(At partAt, ValueId value) {
        // Each waiting part adds to the cleanup of all that follow it.
        constexpr size_t mostParts = 16;
        if (parts.size() == mostParts) {
            parts = {finish()};
        }
        parts.push_back(lowering.toString(partAt, value));
    }

    ValueId finish() {
        if (parts.empty()) {
            return lowering.string("");
        }
        return parts.size() == 1 ? parts.front() : lowering.emit(at, Op::Concat, parts);
    }

private:
    FunctionLowering& lowering;
    At at;
    ValueList parts;
};

/// `a . b . c` converts each operand when PHP would, but joins them all at once.
ValueId lowerConcatenation(FunctionLowering& lowering, const syntax::Binary& whole) {
    std::vector<const syntax::Binary*> links{&whole};
    for (const auto* link = whole.left->tryAs<syntax::Binary>();
         link && link->op == BinaryOperator::Concat; link = link->left->tryAs<syntax::Binary>()) {
        links.push_back(link);
    }
    const syntax::Binary& first = *links.back();
    const Operand leftOperand = lowerOperand(lowering, *first.left);
    const Operand rightOperand = lowerOperand(lowering, *first.right);
    const ValueId left = read(lowering, first, leftOperand);
    const ValueId right = read(lowering, first, rightOperand);
    Rope rope(lowering, whole);
    rope.add({first.left->span, first.line}, left);
    rope.add({first.right->span, first.line}, right);
    if (lowering.program.module.hasDestructors) {
        lowering.keep(first, left);
        lowering.keep(first, right);
    }
    for (auto link = links.rbegin() + 1; link != links.rend(); ++link) {
        const syntax::Expression& part = *(*link)->right;
        rope.add({part.span, (*link)->line}, lowerExpression(lowering, part));
    }
    return rope.finish();
}

Op opFor(BinaryOperator op) {
    switch (op) {
    case BinaryOperator::Add:
        return Op::Add;
    case BinaryOperator::Subtract:
        return Op::Subtract;
    case BinaryOperator::Multiply:
        return Op::Multiply;
    case BinaryOperator::Divide:
        return Op::Divide;
    case BinaryOperator::Modulo:
        return Op::Modulo;
    case BinaryOperator::Power:
        return Op::Power;
    case BinaryOperator::BitAnd:
        return Op::BitAnd;
    case BinaryOperator::BitOr:
        return Op::BitOr;
    case BinaryOperator::BitXor:
        return Op::BitXor;
    case BinaryOperator::ShiftLeft:
        return Op::ShiftLeft;
    case BinaryOperator::ShiftRight:
        return Op::ShiftRight;
    case BinaryOperator::Equal:
    case BinaryOperator::NotEqual:
        return Op::Equal;
    case BinaryOperator::Less:
    case BinaryOperator::Greater:
        return Op::Less;
    case BinaryOperator::LessOrEqual:
    case BinaryOperator::GreaterOrEqual:
        return Op::LessEqual;
    case BinaryOperator::Spaceship:
        return Op::Compare;
    default:
        return Op::Identical;
    }
}

Op opFor(syntax::CastType type) {
    switch (type) {
    case syntax::CastType::Int:
        return Op::ToInt;
    case syntax::CastType::Float:
        return Op::ToFloat;
    case syntax::CastType::String:
        return Op::ToString;
    case syntax::CastType::Array:
        return Op::ToArray;
    case syntax::CastType::Object:
        return Op::ToObject;
    default:
        return Op::ToBool;
    }
}

/// Whether PHP computes the value while compiling. The depth keeps a long chain's time linear.
bool isKnownToPhp(const syntax::Expression& operand, int depth = 6) {
    const auto* binary = operand.tryAs<syntax::Binary>();
    if (!binary) {
        return foldLiteral(operand).has_value();
    }
    return depth > 0 && binary->op != BinaryOperator::Coalesce &&
           isKnownToPhp(*binary->right, depth - 1) && isKnownToPhp(*binary->left, depth - 1);
}

/// PHP's order of its kinds of operand: constant, temporary, result of a call, variable.
int operandRank(const syntax::Expression& operand) {
    using syntax::NodeKind;
    switch (operand.kind) {
    case NodeKind::Call:
    case NodeKind::MethodCall:
    case NodeKind::StaticCall:
    case NodeKind::New:
        return sema::isIntrinsicCall(operand) ? 1 : 2;
    case NodeKind::Variable:
        return operand.as<syntax::Variable>().dynamicName || isVariableNamed(operand, "this") ? 1
                                                                                              : 3;
    default:
        return isKnownToPhp(operand) ? 0 : 1;
    }
}

/// PHP puts the operand of higher rank first. It shows in which is destroyed first, and in the
/// message for `2 * $array`, which reads "array * int".
bool swapsOperands(const syntax::Binary& binary) {
    const BinaryOperator op = binary.op;
    const bool isCommutative = op == BinaryOperator::Multiply || op == BinaryOperator::Xor ||
                               (op >= BinaryOperator::BitAnd && op <= BinaryOperator::BitXor) ||
                               (op >= BinaryOperator::Equal && op <= BinaryOperator::NotIdentical);
    return isCommutative && operandRank(*binary.left) < operandRank(*binary.right);
}

} // namespace

ValueId applyOperator(FunctionLowering& lowering, At at, BinaryOperator op, ValueId left,
                      ValueId right) {
    if (op == BinaryOperator::Xor) {
        left = lowering.toBool(at, left);
        right = lowering.toBool(at, right);
    } else if (op == BinaryOperator::Greater || op == BinaryOperator::GreaterOrEqual) {
        std::swap(left, right);
    }
    const ValueId result = lowering.emit(at, opFor(op), {left, right});
    const bool isNegated = op == BinaryOperator::NotEqual || op == BinaryOperator::NotIdentical ||
                           op == BinaryOperator::Xor;
    return isNegated ? lowering.emit(at, Op::Not, {result}) : result;
}

ValueId lowerBinary(FunctionLowering& lowering, const syntax::Binary& binary, Use use) {
    switch (binary.op) {
    case BinaryOperator::Concat:
        return lowerConcatenation(lowering, binary);
    case BinaryOperator::And:
    case BinaryOperator::Or:
        return lowerLogical(lowering, binary);
    case BinaryOperator::Coalesce:
        return lowerCoalesce(lowering, binary);
    case BinaryOperator::Pipe:
        return lowerPipe(lowering, binary, use);
    default:
        break;
    }
    const Operand leftOperand = lowerOperand(lowering, *binary.left);
    const Operand rightOperand = lowerOperand(lowering, *binary.right);
    const ValueId left = read(lowering, binary, leftOperand);
    const ValueId right = read(lowering, binary, rightOperand);
    return swapsOperands(binary) ? applyOperator(lowering, binary, binary.op, right, left)
                                 : applyOperator(lowering, binary, binary.op, left, right);
}

ValueId lowerUnary(FunctionLowering& lowering, const syntax::Unary& unary, Use use) {
    if (unary.op == syntax::UnaryOperator::Silence) {
        return lowerSilence(lowering, unary, use);
    }
    const At at(unary);
    const ValueId operand = lowerExpression(lowering, *unary.operand);
    switch (unary.op) {
    case syntax::UnaryOperator::Not:
        return lowering.emit(at, Op::Not, {lowering.toBool(at, operand)});
    case syntax::UnaryOperator::BitNot:
        return lowering.emit(at, Op::BitNot, {operand});
    default:
        return lowering.emit(
            at, Op::Multiply,
            {operand, lowering.integer(unary.op == syntax::UnaryOperator::Minus ? -1 : 1)});
    }
}

ValueId lowerInterpolation(FunctionLowering& lowering, const syntax::Interpolation& string) {
    Rope rope(lowering, string);
    for (const syntax::Expression* part : string.parts) {
        rope.add(*part, lowerExpression(lowering, *part));
    }
    return rope.finish();
}

ValueId lowerCast(FunctionLowering& lowering, const syntax::Cast& cast) {
    const ValueId operand = lowerExpression(lowering, *cast.operand);
    if (cast.type == syntax::CastType::Void) {
        return lowering.null();
    }
    return lowering.emit(At(cast), opFor(cast.type), {operand});
}

} // namespace howdah::lower
