// The iconv functions, on the C library's converters.
#include "runtime/core/operators/ascii.h"
#include "runtime/library/strings/pieces.h"

#include <cerrno>
#include <clocale>
#include <iconv.h>

namespace howdah::runtime {
namespace {

/// Transliteration follows the locale, and that of C has only question marks.
locale_t unicodeLocale() {
    static const locale_t locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    return locale;
}

/// Gives the error that stopped it, or 0.
int runConverter(iconv_t converter, std::string_view text, bool skipsBadBytes, std::string& into) {
    const locale_t before = uselocale(unicodeLocale());
    const Deferred restore([before] { uselocale(before); });
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): iconv only reads it.
    char* input = const_cast<char*>(text.data());
    size_t left = text.size();
    for (bool isFlushed = false; !isFlushed;) {
        std::array<char, 1024> chunk{};
        char* output = chunk.data();
        size_t room = chunk.size();
        isFlushed = left == 0;
        const char* start = input;
        const bool stopped =
            iconv(converter, isFlushed ? nullptr : &input, &left, &output, &room) == SIZE_MAX;
        const int error = stopped ? errno : 0;
        into.append(chunk.data(), output);
        if (error != 0 && error != E2BIG && !(error == EILSEQ && skipsBadBytes)) {
            return error;
        }
        if (error == EILSEQ && input == start) {
            ++input;
            --left;
        }
    }
    return 0;
}

/// Nothing after a warning.
std::optional<std::string> convertText(std::string_view text, const char* from, const char* to) {
    iconv_t converter = iconv_open(to, from);
    if (reinterpret_cast<intptr_t>(converter) == -1) {
        runningBuiltin().warn("Wrong encoding, conversion from \"", from, "\" to \"", to,
                              "\" is not allowed");
        return std::nullopt;
    }
    std::string converted;
    const int error =
        runConverter(converter, text, ascii::lowered(to).find("//ignore") != notFound, converted);
    iconv_close(converter);
    if (error != 0) {
        runningBuiltin().notice("Detected an ",
                                error == EINVAL ? "incomplete multibyte" : "illegal",
                                " character in input string");
        return std::nullopt;
    }
    return converted;
}

/// The last parameter.
const char* charsetArgument(Arguments arguments) {
    const size_t index = arguments.frame()->function->parameterCount - 1;
    return arguments.isNull(index) ? "UTF-8" : bytesOf(arguments.string(index));
}

std::optional<std::u32string> charactersArgument(Arguments arguments, size_t index) {
    const auto bytes = convertText(arguments.text(index), charsetArgument(arguments), "UCS-4LE");
    if (!bytes) {
        return std::nullopt;
    }
    std::u32string characters(bytes->size() / sizeof(char32_t), 0);
    bytes->copy(reinterpret_cast<char*>(characters.data()), bytes->size());
    return characters;
}

Result findInCharacters(Arguments arguments, std::optional<int64_t> offset) {
    const auto haystack = charactersArgument(arguments, 0);
    const auto needle = haystack ? charactersArgument(arguments, 1) : std::nullopt;
    if (!haystack || !needle || needle->empty()) {
        return false;
    }
    const int64_t length = std::ssize(*haystack);
    if (offset && (*offset > length || *offset < -length)) {
        arguments.failValue(2, "must be contained in argument #1 ($haystack)");
    }
    const size_t position = offset ? haystack->find(*needle, *offset + (*offset < 0 ? length : 0))
                                   : haystack->rfind(*needle);
    return position != notFound ? Result(position) : Result(false);
}

Result convertedOrFalse(const std::optional<std::string>& text) {
    return text ? Result(*text) : Result(false);
}

} // namespace

HOWDAH_CONSTANT(ICONV_IMPL, R"("glibc")")

HOWDAH_FUNCTION(iconv,
                "(string $from_encoding, string $to_encoding, string $string): string|false") {
    return convertedOrFalse(
        convertText(arguments.text(2), bytesOf(arguments.string(0)), bytesOf(arguments.string(1))));
}

HOWDAH_FUNCTION(iconv_strlen, "(string $string, ?string $encoding = null): int|false") {
    const auto characters = charactersArgument(arguments, 0);
    return characters ? Result(characters->size()) : Result(false);
}

HOWDAH_FUNCTION(iconv_substr, R"((string $string, int $offset, ?int $length = null,
    ?string $encoding = null): string|false)") {
    const auto characters = charactersArgument(arguments, 0);
    if (!characters) {
        return false;
    }
    // The first bytes stand in for the characters, to find the range.
    const auto* bytes = reinterpret_cast<const char*>(characters->data());
    const std::string_view range =
        sliceOf({bytes, characters->size()}, arguments.integer(1), arguments.optionalInteger(2));
    const std::string_view slice(bytes + (range.data() - bytes) * sizeof(char32_t),
                                 range.size() * sizeof(char32_t));
    return convertedOrFalse(convertText(slice, "UCS-4LE", charsetArgument(arguments)));
}

HOWDAH_FUNCTION(iconv_strpos, R"((string $haystack, string $needle, int $offset = 0,
    ?string $encoding = null): int|false)") {
    return findInCharacters(arguments, arguments.integer(2));
}

HOWDAH_FUNCTION(iconv_strrpos,
                "(string $haystack, string $needle, ?string $encoding = null): int|false") {
    return findInCharacters(arguments, std::nullopt);
}

} // namespace howdah::runtime
