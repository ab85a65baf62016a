// Unicode's normal forms, on utf8proc.
#include "runtime/library/builtin.h"

#include <algorithm>
#include <cstdlib>
#include <utf8proc.h>

namespace howdah::runtime {
namespace {

int optionsOfForm(Arguments arguments) {
    switch (arguments.integer(1)) {
    case 4:
        return UTF8PROC_DECOMPOSE;
    case 8:
        return UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT;
    case 16:
        return UTF8PROC_COMPOSE;
    case 32:
        return UTF8PROC_COMPOSE | UTF8PROC_COMPAT;
    case 48:
        return UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE;
    default:
        arguments.failValue(1, "must be a a valid normalization form");
    }
}

/// Null if the text is not UTF-8.
StringHandle normalizedArgument(Arguments arguments) {
    const auto options = static_cast<utf8proc_option_t>(optionsOfForm(arguments) | UTF8PROC_STABLE);
    const std::string_view text = arguments.text(0);
    if (std::ranges::all_of(text, [](char byte) { return (byte & 0x80) == 0; }) &&
        (options & UTF8PROC_CASEFOLD) == 0) {
        return share(arguments.string(0));
    }
    utf8proc_uint8_t* bytes = nullptr;
    const auto length = utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                     std::ssize(text), &bytes, options);
    const Deferred cleanUp([bytes] { std::free(bytes); });
    if (length < 0) {
        return {};
    }
    return adopt(newString({reinterpret_cast<const char*>(bytes), static_cast<size_t>(length)}));
}

Result normalizeOrFail(Arguments arguments) {
    const StringHandle text = normalizedArgument(arguments);
    return text ? Result(text) : Result(false);
}

bool isInNormalForm(Arguments arguments) {
    const StringHandle text = normalizedArgument(arguments);
    return text && stringsEqual(text.get(), arguments.string(0));
}

} // namespace

HOWDAH_CLASS(Normalizer, R"(class Normalizer {
    const int FORM_D = 4; const int NFD = 4; const int FORM_KD = 8; const int NFKD = 8;
    const int FORM_C = 16; const int NFC = 16; const int FORM_KC = 32; const int NFKC = 32;
    const int FORM_KC_CF = 48; const int NFKC_CF = 48; })")

HOWDAH_METHOD(Normalizer, normalize,
              "static tentative (string $string, int $form = 16): string|false") {
    return normalizeOrFail(arguments);
}

HOWDAH_METHOD(Normalizer, isNormalized, "static tentative (string $string, int $form = 16): bool") {
    return isInNormalForm(arguments);
}

HOWDAH_FUNCTION(normalizer_normalize, "(string $string, int $form = 16): string|false") {
    return normalizeOrFail(arguments);
}

HOWDAH_FUNCTION(normalizer_is_normalized, "(string $string, int $form = 16): bool") {
    return isInNormalForm(arguments);
}

} // namespace howdah::runtime
