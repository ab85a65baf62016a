// Checks and converts the arguments of a builtin by its declaration, and runs it.
#include "runtime/abi/declaration_text.h"
#include "runtime/abi/entry/library.h"
#include "runtime/core/calls/attributes.h"
#include "runtime/core/calls/callable.h"
#include "runtime/core/calls/closure.h"
#include "runtime/core/calls/function.h"
#include "runtime/core/calls/invocation.h"
#include "runtime/core/calls/repeated_call.h"
#include "runtime/core/objects/types.h"
#include "runtime/core/process/errors.h"
#include "runtime/core/values/string.h"

#include <algorithm>

namespace howdah::runtime {

using abi::Frame;
using abi::Function;
using abi::TypeDeclaration;

namespace {

[[noreturn]] void throwArgumentCount(const Frame* frame) {
    const Function* function = frame->function;
    const uint32_t least = infoOf(function).requiredCount;
    const bool isTooFew = frame->argumentCount < least;
    const bool isExact =
        least == function->parameterCount && (function->flags & function_flag::variadic) == 0;
    const uint32_t expected = isTooFew ? least : function->parameterCount;
    const char* bound = isTooFew ? "at least " : "at most ";
    throwNew("ArgumentCountError", qualifiedName(function), "() expects ",
             isExact ? "exactly " : bound, expected, expected == 1 ? " argument, " : " arguments, ",
             frame->argumentCount, " given");
}

/// A default is a scalar or a literal, but for the rare enum case, which its class keeps alive.
[[gnu::noinline]] Value computeDefault(const Function* function, uint32_t position) {
    const abi::ParameterDeclaration& parameter = function->declaration->parameters[position];
    Value value = evaluateConstant(parameter.defaultValue, function->scope);
    if (value.tag == Tag::Int && (parameter.type.mask & bit(Tag::Int)) == 0 &&
        (parameter.type.mask & bit(Tag::Float)) != 0) {
        value = floatValue(static_cast<double>(value.integer));
    }
    if (!isCounted(value) || isImmortal(value.block)) {
        infoOf(function).defaults[position] = value;
    }
    return value;
}

inline Value defaultArgument(const Function* function, uint32_t position) {
    const Value known = infoOf(function).defaults[position];
    return known.tag != Tag::Undefined ? retain(known) : computeDefault(function, position);
}

/// Fills in an argument that named ones have skipped.
void supplySkipped(const Function* function, uint32_t position, Value& slot) {
    if (!function->declaration->parameters[position].isOptional) {
        throwNew("ArgumentCountError", describeArgument(function, position), " not passed");
    }
    slot = defaultArgument(function, position);
    if (slot.tag == Tag::Undefined) {
        throwNew("ArgumentCountError", describeArgument(function, position),
                 " must be passed explicitly, because the default value is not known");
    }
}

/// Outside strict mode, null still stands for the first scalar type that a builtin takes.
bool convertNull(const Function* function, uint32_t position, Value& slot) {
    const abi::ParameterDeclaration& parameter = *parameterAt(function, position);
    Value converted = boolValue(false);
    if ((parameter.type.mask & bit(Tag::Bool)) == 0 &&
        !coerceScalar(parameter.type.mask, converted, false)) {
        return false;
    }
    slot = converted;
    const std::string name = parameter.isVariadic ? "" : joined(" ($", parameter.name, ')');
    deprecate(qualifiedName(function), "(): Passing null to parameter #", position + 1, name,
              " of type ", abi::spellType(parameter.type), " is deprecated");
    return true;
}

[[noreturn]] void refuseArgument(const Function* function, uint32_t position, Value value) {
    const TypeDeclaration& type = parameterAt(function, position)->type;

    // PHP does not advertise that functions such as current() take objects.
    const bool isArrayLike = type.mask == (bit(Tag::Array) | bit(Tag::Object));
    throwTypeError(describeArgument(function, position), " must be of type ",
                   isArrayLike ? "array" : abi::spellType(type), ", ", describeValue(value),
                   " given");
}

void requireCallback(const Function* function, uint32_t position, Value value, bool isNullable) {
    if (isPlainCallable(value)) {
        return;
    }
    std::string reason;
    if (!isCallable(value, &reason)) {
        throwTypeError(describeArgument(function, position), " must be a valid callback",
                       isNullable ? " or null, " : ", ", reason);
    }
}

[[gnu::noinline]] void convertArgument(const Frame* frame, uint32_t position, Value& slot) {
    const Function* function = frame->function;
    if (slot.tag == Tag::Undefined) {
        supplySkipped(function, position, slot);
        return;
    }
    const TypeDeclaration& type = parameterAt(function, position)->type;
    if (slot.tag == Tag::Reference && (type.mask & bit(slot.reference->value.tag)) != 0) {
        return;
    }
    if ((type.mask & ~bit(Tag::Null)) == TypeDeclaration::callable) {
        requireCallback(function, position, slot, type.mask != TypeDeclaration::callable);
        return;
    }
    if (hasType(type, dereference(slot), {function->scope})) {
        return;
    }
    const bool strict = isStrictFrame(frame->parent);
    const bool isConverted = slot.tag == Tag::Null
                                 ? !strict && convertNull(function, position, slot)
                                 : coerceScalar(type.mask, slot, strict);
    if (!isConverted) {
        refuseArgument(function, position, dereference(slot));
    }
}

void checkNamedArguments(const Function* function) {
    if (findAttribute(function->declaration->attributes, "TakesNamedArguments") == nullptr) {
        throwNew("ArgumentCountError", qualifiedName(function),
                 "() does not accept unknown named parameters");
    }
}

/// `filled` counts the slots that own a value, for the caller to release.
[[gnu::noinline]] void prepareArguments(Frame* frame, uint32_t& filled) {
    const Function* function = frame->function;
    const FunctionInfo& info = infoOf(function);
    const uint32_t count = frame->argumentCount;
    const uint32_t parameterCount = function->parameterCount;
    if (count < info.requiredCount ||
        (count > parameterCount && (function->flags & function_flag::variadic) == 0)) [[unlikely]] {
        throwArgumentCount(frame);
    }
    Value* slots = argumentSlots(frame);
    for (uint32_t position = 0; position < count; ++position) {
        const uint32_t accepted = info.accepted[std::min(position, parameterCount)];
        if ((accepted & bit(slots[position].tag)) == 0) [[unlikely]] {
            convertArgument(frame, position, slots[position]);
        }
    }
    for (; filled < parameterCount; ++filled) {
        slots[filled] = defaultArgument(function, filled);
    }
    if ((frame->flags & Frame::hasNamedArguments) != 0) [[unlikely]] {
        checkNamedArguments(function);
    }
}

/// Whether each parameter has an argument that needs no conversion, and there is no other.
[[gnu::always_inline]] inline bool hasExactArguments(Frame* frame) {
    const Function* function = frame->function;
    const uint32_t count = frame->argumentCount;
    if (count != function->parameterCount || (frame->flags & Frame::hasNamedArguments) != 0) {
        return false;
    }
    const Value* slots = argumentSlots(frame);
#pragma clang loop unroll(disable)
    for (uint32_t position = 0; position < count; ++position) {
        if ((infoOf(function).accepted[position] & bit(slots[position].tag)) == 0) {
            return false;
        }
    }
    return true;
}

[[gnu::always_inline]] inline Value checkAndRun(Frame* frame) noexcept {
    uint32_t filled = frame->argumentCount;
    Value result = undefinedValue();
    frame->parent = std::exchange(hw_frame, frame);
    try {
        if (!hasExactArguments(frame)) {
            prepareArguments(frame, filled);
        }
        result = frame->function->entry(frame);
    } catch (const PhpException&) {
        result = undefinedValue();
    }
    hw_frame = frame->parent;
    for (const Value argument : std::span(argumentSlots(frame), filled)) {
        release(argument);
    }
    return result;
}

} // namespace

extern "C" Value hw_enter_builtin(abi::BuiltinFunction* builtin, Frame* frame,
                                  uint64_t argumentCountAndFlags) {
    frame->self = 0;
    frame->function = builtin->function != nullptr ? builtin->function : functionOf(*builtin);
    frame->argumentCount = static_cast<uint32_t>(argumentCountAndFlags);
    frame->flags = static_cast<uint32_t>(argumentCountAndFlags >> 32);
    frame->line = 0;
    frame->parent = std::exchange(hw_frame, frame);
    const Value result = guard([=] { return builtin->entry(frame); });
    hw_frame = frame->parent;
    return result;
}

bool prepareBuiltinCallback(const Function* function, std::span<Value> slots,
                            uint32_t argumentCount) noexcept {
    constexpr uint32_t allowed = function_flag::inClosure | function_flag::fromCallable;
    if ((function->flags & ~allowed) != function_flag::builtin || function->scope != nullptr ||
        function->byReference != 0 || function->parameterCount > slots.size() ||
        argumentCount > function->parameterCount || heapIsWatched) {
        return false;
    }
    const FunctionInfo& info = infoOf(function);
    for (uint32_t position = argumentCount; position < function->parameterCount; ++position) {
        // A default is Undefined until the general path has needed it.
        slots[position] = info.defaults[position];
        if (slots[position].tag == Tag::Undefined) {
            return false;
        }
    }
    return true;
}

Value runBuiltin(Frame* frame) noexcept {
    return checkAndRun(frame);
}

Value callBuiltinInFrame(Frame* frame, int64_t flags) noexcept {
    return finishCall(checkAndRun(frame), flags);
}

} // namespace howdah::runtime
