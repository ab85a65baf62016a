// Increments and compound assignment.
#include "runtime/core/arrays/union.h"
#include "runtime/core/objects/types.h"
#include "runtime/core/operators/arithmetic.h"
#include "runtime/core/operators/ascii.h"
#include "runtime/core/operators/convert.h"
#include "runtime/core/process/errors.h"
#include "runtime/core/values/reference.h"
#include "runtime/core/values/string.h"

#include <string>

namespace howdah::runtime {
namespace {

using abi::Update;

Value incrementText(String* string) {
    const StringHandle kept = share(string);
    deprecate("Increment on non-numeric string is deprecated, use str_increment() instead");
    return stringValue(incrementAlphanumeric(string));
}

Value decrementText(String* string) {
    if (string->length == 0) {
        deprecate("Decrement on empty string is deprecated as non-numeric");
        return intValue(-1);
    }
    StringHandle kept = share(string);
    deprecate("Decrement on non-numeric string has no effect and is deprecated");
    return kept.takeValue();
}

/// `amount` is 1 or -1.
Value stepValue(Value value, int64_t amount) {
    const bool isUp = amount > 0;
    switch (value.tag) {
    case Tag::Int:
    case Tag::Float:
        return add(value, intValue(amount));
    case Tag::String:
        if (const Value number = parseNumeric(view(value.string)); number.tag != Tag::Undefined) {
            return add(number, intValue(amount));
        }
        return isUp ? incrementText(value.string) : decrementText(value.string);
    case Tag::Undefined:
    case Tag::Null:
    case Tag::Bool:
        if (isUp && isNull(value)) {
            return intValue(1);
        }
        warn(isUp ? "Increment" : "Decrement", " on type ", typeName(value),
             " has no effect, this will change in the next major version of PHP");
        return isNull(value) ? nullValue() : value;
    default:
        throwTypeError("Cannot ", isUp ? "increment " : "decrement ", typeName(value));
    }
}

/// Whether the update of a number can neither warn nor throw.
bool isQuietArithmetic(Update update, Value old, Value operand) {
    if (old.tag != Tag::Int && old.tag != Tag::Float) {
        return false;
    }
    switch (update) {
    case Update::Add:
    case Update::Subtract:
    case Update::Multiply:
        return operand.tag == Tag::Int || operand.tag == Tag::Float;
    case Update::BitAnd:
    case Update::BitOr:
    case Update::BitXor:
        return old.tag == Tag::Int && operand.tag == Tag::Int;
    default:
        return update >= Update::PreIncrement;
    }
}

} // namespace

Value increment(Value value) {
    return stepValue(value, 1);
}

Value decrement(Value value) {
    return stepValue(value, -1);
}

String* incrementAlphanumeric(const String* string) {
    std::string text(view(string));
    char carry = '1';
    for (size_t index = text.size(); index-- > 0;) {
        char& byte = text[index];
        if (byte != 'z' && byte != 'Z' && byte != '9') {
            byte = ascii::isAlphanumeric(byte) ? static_cast<char>(byte + 1) : byte;
            return newString(text);
        }
        byte = byte == '9' ? '0' : static_cast<char>(byte - ('z' - 'a'));
        carry = byte == '0' ? '1' : byte;
    }
    return newString(carry + text);
}

String* concatenate(Value left, Value right) {
    const ValueHandle keptRight = share(right);
    StringHandle head = adopt(toString(left));
    const StringHandle tail = adopt(toString(right));
    return appendToString(head.take(), view(tail));
}

Value applyUpdate(Update update, Value old, Value operand) {
    switch (update) {
    case Update::None:
        return retain(operand);
    case Update::Add:
        return add(old, operand);
    case Update::Subtract:
        return subtract(old, operand);
    case Update::Multiply:
        return multiply(old, operand);
    case Update::Divide:
        return divide(old, operand);
    case Update::Modulo:
        return intValue(modulo(old, operand));
    case Update::Power:
        return power(old, operand);
    case Update::Concat:
        return stringValue(concatenate(old, operand));
    case Update::BitAnd:
        return bitAnd(old, operand);
    case Update::BitOr:
        return bitOr(old, operand);
    case Update::BitXor:
        return bitXor(old, operand);
    case Update::ShiftLeft:
        return intValue(shiftLeft(old, operand));
    case Update::ShiftRight:
        return intValue(shiftRight(old, operand));
    case Update::PreIncrement:
    case Update::PostIncrement:
        return increment(old);
    case Update::PreDecrement:
    case Update::PostDecrement:
        break;
    }
    return decrement(old);
}

bool tryUpdateInPlace(Update update, Value& slot, Value operand, Value& result) {
    if (update == Update::Concat && slot.tag == Tag::String &&
        (operand.tag == Tag::String || operand.tag == Tag::Int)) {
        slot.string = appendToString(slot.string, view(adopt(toString(operand))));
        result = retain(slot);
        return true;
    }
    if (update == Update::Add && slot.tag == Tag::Array && operand.tag == Tag::Array) {
        slot.array = uniteArrays(slot.array, operand.array);
        result = retain(slot);
        return true;
    }
    if (!isQuietArithmetic(update, slot, operand)) {
        return false;
    }
    const Value updated = applyUpdate(update, slot, operand);
    if (updated.tag != slot.tag) {
        return false;
    }
    result = isPostfix(update) ? slot : updated;
    slot = updated;
    return true;
}

Value updateVariable(Update update, Value& slot, Value operand) {
    if (Value result{}; tryUpdateInPlace(update, *dereference(&slot), operand, result)) {
        return result;
    }
    const ReferenceHandle cell = share(slot.tag == Tag::Reference ? slot.reference : nullptr);
    ValueHandle old = share(slot.tag == Tag::Undefined ? nullValue() : dereference(slot));
    ValueHandle updated = adopt(applyUpdate(update, old.get(), operand));
    if (cell && cell->typeSources != nullptr) {
        coerceForReference(cell.get(), updated.slot(), runsStrictCode(), update);
    }
    assignVariable(cell ? cell->value : slot, retain(updated.get()));
    return isPostfix(update) ? old.take() : updated.take();
}

} // namespace howdah::runtime
