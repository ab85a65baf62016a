// Calls a builtin from a run: guards stand in for the runtime's checks of the arguments, and the
// defaults are constants.
#include "compiler/backend/fast/emitters.h"
#include "compiler/backend/translate/compact.h"
#include "runtime/abi/builtins.h"
#include "runtime/abi/entry/library.h"
#include "runtime/abi/modes.h"

#include <llvm/ADT/STLExtras.h>

namespace howdah::backend {
namespace {

namespace types = ir::types;
using abi::Constant;

const abi::ParameterDeclaration* parameterAt(const abi::FunctionDeclaration& builtin,
                                             size_t position) {
    if (position < builtin.parameters.size()) {
        return &builtin.parameters[position];
    }
    return builtin.isVariadic() ? &builtin.parameters.back() : nullptr;
}

std::optional<Constant> knownDefault(const abi::ParameterDeclaration& parameter) {
    const Constant* value = &parameter.defaultValue;
    if (value->kind == Constant::Kind::Named) {
        value = abi::findBuiltinConstant(value->text);
        if (value == nullptr || value->kind == Constant::Kind::Undefined) {
            return std::nullopt;
        }
    }
    if (!parameter.isOptional || value->kind == Constant::Kind::Computed) {
        return std::nullopt;
    }
    const ir::Type accepted = acceptedTags(parameter.type);
    if (value->kind == Constant::Kind::Int && (accepted & types::number) == types::real) {
        return Constant::ofFloat(static_cast<double>(value->integer));
    }
    return *value;
}

/// The values of the parameters after the first `count`, if the compiler knows them all.
std::optional<std::vector<Constant>> knownDefaults(const abi::FunctionDeclaration& builtin,
                                                   size_t count) {
    std::vector<Constant> defaults;
    for (size_t position = count; position < builtin.parameters.size(); ++position) {
        if (builtin.parameters[position].isVariadic) {
            break;
        }
        std::optional<Constant> value = knownDefault(builtin.parameters[position]);
        if (!value) {
            return std::nullopt;
        }
        defaults.push_back(std::move(*value));
    }
    return defaults;
}

/// Such a name is callable from any scope.
bool namesBuiltinAsCallback(Run& run, size_t position, const abi::ParameterDeclaration& parameter) {
    const std::string* name = run.facts.textOf(run.instruction().operands[position]);
    return name != nullptr && (parameter.type.mask & abi::TypeDeclaration::callable) != 0 &&
           abi::findBuiltinFunction(*name) != nullptr;
}

/// Whether the runtime is asked if the argument is callable. A closure needs no call for that.
bool mayNameCallback(Run& run, size_t position, const abi::ParameterDeclaration& parameter) {
    return (parameter.type.mask & abi::TypeDeclaration::callable) != 0 &&
           run.likely(position).mayBe(types::string);
}

/// Whether the argument will probably pass its guard, with nothing for the runtime to convert.
bool isLikelyToPass(Run& run, size_t position, const abi::ParameterDeclaration* parameter) {
    if (parameter == nullptr || parameter->prefersReference) {
        return false;
    }
    if (parameter->byReference) {
        return run.operand(position).is(types::reference);
    }
    const ir::Type accepted = acceptedTags(parameter->type);
    const ir::Type passes = (accepted == types::real ? types::number : accepted) |
                            (possibleTags(parameter->type) & types::object);
    return run.likely(position).mayBe(passes) || mayNameCallback(run, position, *parameter);
}

bool callsAsDeclared(Run& run, const abi::FunctionDeclaration& builtin) {
    const auto isReported = [](const abi::Attribute& attribute) {
        return attribute.name != "TakesNamedArguments";
    };
    return llvm::none_of(builtin.attributes, isReported) &&
           llvm::all_of(llvm::seq(run.instruction().operands.size()), [&](size_t position) {
               return isLikelyToPass(run, position, parameterAt(builtin, position));
           });
}

Operand guardArgument(Run& run, size_t position, const abi::ParameterDeclaration& parameter) {
    const Operand argument = run.operand(position);
    if (namesBuiltinAsCallback(run, position, parameter)) {
        return argument;
    }
    if (mayNameCallback(run, position, parameter)) {
        run.require(run.callPure("hw_is_plain_callable", run.builder.getInt1Ty(),
                                 {run.builder.word(argument), argument.tag}));
        return argument;
    }
    if (!parameter.byReference) {
        return admit(run, {argument, run.likely(position)}, parameter.type, std::nullopt);
    }
    run.require(lookThrough(run, argument), acceptedTags(parameter.type));
    return argument;
}

llvm::Value* enterBuiltin(Run& run, llvm::ArrayRef<Operand> arguments, bool needsFrame) {
    Builder& builder = run.builder;
    const ir::Instruction& call = run.instruction();
    run.activation.publish(call);
    llvm::Value* frame = run.activation.outgoingFrame(arguments.size());
    for (const auto [position, argument] : llvm::enumerate(arguments)) {
        builder.store(builder.argumentSlot(frame, position), argument);
    }
    const uint64_t flags =
        (call.number & abi::call::discarded) != 0 ? abi::Frame::resultIsUnused : 0;
    llvm::Constant* record = run.activation.globals.runtimeData(
        std::string(abi::builtinSymbolPrefix) + llvm::StringRef(call.name.str()).lower());
    llvm::Value* countAndFlags = builder.getInt64(flags << 32 | call.operands.size());
    if (needsFrame) {
        return builder.callRuntime("hw_enter_builtin", run.activation.globals.valueType,
                                   {record, frame, countAndFlags});
    }
    builder.store(frame, field::argumentCountAndFlags, countAndFlags);
    constexpr Field entry{offsetof(abi::BuiltinFunction, entry), Width::Pointer, Region::Metadata};
    return builder.CreateCall(run.activation.globals.entryType, builder.load(record, entry),
                              {frame});
}

/// The destructor of an argument can throw after the builtin has made its result.
void dropResultIfThrown(Run& run, llvm::Value* result) {
    Builder& builder = run.builder;
    builder.when(run.activation.isExceptionPending(), Odds::Unlikely, [&] {
        callRelease(run.activation, run.instruction(), builder.unpack(result, types::stored));
    });
    run.activation.frame.forget();
}

} // namespace

Fast emitBuiltinCall(Run& run) {
    const ir::Instruction& call = run.instruction();
    const abi::FunctionDeclaration* builtin =
        call.op == ir::Op::CallBuiltin ? abi::findBuiltinFunction(call.name) : nullptr;
    const size_t count = call.operands.size();
    const auto defaults = builtin != nullptr ? knownDefaults(*builtin, count) : std::nullopt;
    if (!defaults || !callsAsDeclared(run, *builtin)) {
        return std::nullopt;
    }

    llvm::SmallVector<Operand, 8> arguments;
    ir::Type passed = types::none;
    for (size_t position = 0; position < count; ++position) {
        arguments.push_back(guardArgument(run, position, *parameterAt(*builtin, position)));
        passed = passed | arguments.back().type;
    }
    for (const Constant& value : *defaults) {
        arguments.push_back(run.builder.literal(value));
    }

    // Where no code can run, whatever holds an argument goes on holding it.
    const bool isPure = (builtin->modifiers & abi::modifier::isPure) != 0 &&
                        !passed.without(types::string).mayBe(types::counted);
    if (!isPure) {
        run.settle();
    }
    // Only heap debugging could tell that a pure builtin is running. A variadic one reads its
    // frame.
    const bool needsFrame =
        !isPure || builtin->isVariadic() || run.activation.globals.options.heapDebug;
    llvm::Value* result = enterBuiltin(run, arguments, needsFrame);
    for (size_t position = 0; position < count; ++position) {
        run.release(position);
    }
    if (!isPure) {
        if (passed.mayBe(types::destructible) && run.activation.globals.source.hasDestructors) {
            dropResultIfThrown(run, result);
        }
        run.activation.unwindIfThrown(call);
    }
    return run.builder.unpack(result, run.activation.resultType(call));
}

} // namespace howdah::backend
