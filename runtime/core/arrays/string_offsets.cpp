// Reads and writes single bytes of strings.
#include "runtime/core/arrays/late_operands.h"
#include "runtime/core/arrays/offsets.h"
#include "runtime/core/arrays/pin.h"
#include "runtime/core/operators/convert.h"
#include "runtime/core/process/errors.h"
#include "runtime/core/values/string.h"

#include <algorithm>
#include <optional>

namespace howdah::runtime {
namespace {

/// The int that a string offset such as "1" or "1st" starts with.
std::optional<int64_t> leadingOffset(const String* offset, bool warns) {
    const NumericPrefix prefix = parseNumericPrefix(view(offset));
    if (prefix.number.tag != Tag::Int) {
        return std::nullopt;
    }
    if (!prefix.isWhole && warns) {
        warn("Illegal string offset \"", offset, "\"");
    }
    return prefix.number.integer;
}

int64_t scalarOffset(Value offset) {
    if (offset.tag == Tag::Float) {
        return wrapFloatToInt(offset.real);
    }
    return isNull(offset) ? 0 : offset.integer;
}

int64_t checkedOffset(Value offset, bool isUnset = false) {
    offset = readLate(offset);
    if (offset.tag == Tag::Int) {
        return offset.integer;
    }
    if (!isCounted(offset)) {
        warn("String offset cast occurred");
        return scalarOffset(offset);
    }
    if (offset.tag == Tag::String) {
        if (const auto index = leadingOffset(offset.string, !isUnset)) {
            return *index;
        }
    }
    if (isUnset) {
        throwError("Cannot unset string offsets");
    }
    throwIllegalOffset(offset, "string", KeyUse::Access);
}

std::optional<int64_t> quietOffset(Value offset) {
    if (offset.tag == Tag::String) {
        return leadingOffset(offset.string, true);
    }
    return isCounted(offset) ? checkedOffset(offset) : scalarOffset(offset);
}

/// Negative offsets count from the end.
const char* byteAt(const String* string, int64_t offset) {
    const auto index = static_cast<uint64_t>(offset) + (offset < 0 ? string->length : 0);
    return index < string->length ? bytesOf(string) + index : nullptr;
}

char byteToStore(Value value) {
    const StringHandle text = adopt(toString(value));
    if (text->length == 0) {
        throwError("Cannot assign an empty string to a string offset");
    }
    if (text->length > 1) {
        warn("Only the first byte will be assigned to the string offset");
    }
    return *bytesOf(text.get());
}

Value storeByte(Value& slot, uint64_t index, char byte) {
    const uint64_t length = slot.string->length;
    if (index >= length || slot.string->header.count != 1) {
        slot.string = resizeString(slot.string, std::max(length, index + 1));
        if (index > length) {
            std::fill(bytesOf(slot.string) + length, bytesOf(slot.string) + index, ' ');
        }
    }
    slot.string->header.extra = 0;
    bytesOf(slot.string)[index] = byte;
    return stringValue(byteString(static_cast<unsigned char>(byte)));
}

} // namespace

Value readStringOffset(String* string, Value offset, bool quiet) {
    const Pin pin(&string->header);
    const std::optional<int64_t> index = quiet ? quietOffset(offset) : checkedOffset(offset);
    if (const char* byte = index ? byteAt(string, *index) : nullptr) {
        return stringValue(byteString(static_cast<unsigned char>(*byte)));
    }
    if (quiet) {
        return nullValue();
    }
    warn("Uninitialized string offset ", *index);
    return stringValue(emptyString());
}

bool hasStringOffset(String* string, Value offset, bool mustBeTrue) {
    const Pin pin(&string->header);
    if (offset.tag == Tag::String) {
        const NumericPrefix prefix = parseNumericPrefix(view(offset.string));
        if (prefix.number.tag != Tag::Int || !prefix.isWhole) {
            return false;
        }
        offset = prefix.number;
    } else if (offset.tag == Tag::Float) {
        offset = intValue(narrowFloatToInt(offset.real));
    } else if (isCounted(offset)) {
        return false;
    }
    const char* byte = byteAt(string, scalarOffset(offset));
    return byte != nullptr && !(mustBeTrue && *byte == '0');
}

Value writeStringOffset(Value& slot, Value offset, Value value) {
    const bool isPlain = offset.tag == Tag::Int && offset.integer >= 0 &&
                         value.tag == Tag::String && value.string->length == 1;
    if (isPlain) {
        return storeByte(slot, static_cast<uint64_t>(offset.integer), *bytesOf(value.string));
    }
    // With a string of its own in the slot, the count tells whether a handler has replaced it.
    String* string = slot.string = resizeString(slot.string, slot.string->length);
    const auto length = static_cast<int64_t>(string->length);
    int64_t index = 0;
    char byte = 0;
    {
        const Pin pin(&string->header);
        index = checkedOffset(offset);
        if (pin.isLastHolder()) {
            return nullValue();
        }
        if (index < -length) {
            warn("Illegal string offset ", index);
            return nullValue();
        }
        byte = byteToStore(readLate(value));
        if (pin.isLastHolder() || slot.tag != Tag::String || slot.string != string) {
            return nullValue();
        }
    }
    return storeByte(slot, static_cast<uint64_t>(index < 0 ? index + length : index), byte);
}

void refuseStringOffset(Value offset, std::string_view message, bool isUnset) {
    if (offset.tag == Tag::Undefined) {
        throwError("[] operator not supported for strings");
    }
    checkedOffset(offset, isUnset);
    throwError(message);
}

} // namespace howdah::runtime
