// The conversions to text that optimized code leaves to the runtime.
#include "runtime/abi/entry/library.h"
#include "runtime/core/operators/convert.h"
#include "runtime/core/operators/decimal.h"
#include "runtime/core/operators/numbers.h"
#include "runtime/core/operators/text_words.h"
#include "runtime/core/process/program.h"
#include "runtime/core/values/string.h"

#include <cmath>

namespace howdah::runtime {

namespace {

String* startScratch(abi::ScratchString* scratch, size_t length) {
    constexpr uint32_t info = static_cast<uint32_t>(Tag::String) | Header::immortal;
    scratch->string = {{abi::immortalCount, info, 0}, length};
    return &scratch->string;
}

String* finishScratch(abi::ScratchString* scratch, size_t length) {
    scratch->bytes[length] = '\0';
    return startScratch(scratch, length);
}

[[gnu::noinline]] String* scratchTextOfOther(Value scalar, abi::ScratchString* scratch) {
    if (scalar.tag != Tag::Float) {
        return scalar.tag == Tag::Bool && scalar.integer != 0 ? byteString('1') : emptyString();
    }
    const std::string text = formatFloat(scalar.real, floatPrecision);
    if (std::isnan(scalar.real) || text.size() >= scratch->bytes.size()) {
        return nullptr;
    }
    return finishScratch(scratch, text.copy(scratch->bytes.data(), text.size()));
}

} // namespace

extern "C" String* hw_scratch_text(Value scalar, abi::ScratchString* scratch) {
    if (scalar.tag != Tag::Int) {
        return scratchTextOfOther(scalar, scratch);
    }
    if (static_cast<uint64_t>(scalar.integer) < shortDecimalBound) [[likely]] {
        const ShortText text = shortDecimal(scalar.integer);
        std::memcpy(scratch->bytes.data(), &text.word, sizeof text.word);
        return startScratch(scratch, text.length);
    }
    const size_t length = decimalLength(scalar.integer);
    writeDecimal(scratch->bytes.data(), length, scalar.integer);
    return finishScratch(scratch, length);
}

extern "C" String* hw_int_to_string(int64_t number) {
    return intToString(number);
}

} // namespace howdah::runtime
