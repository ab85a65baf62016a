// parse_url.
#include "runtime/core/operators/ascii.h"
#include "runtime/library/strings/pieces.h"

namespace howdah::runtime {
namespace {

/// In the order of the PHP_URL_* constants.
enum UrlPart : uint8_t { Scheme, Host, Port, User, Password, Path, Query, Fragment, UrlPartCount };

using UrlParts = std::array<std::optional<std::string_view>, UrlPartCount>;

constexpr size_t longestPort = 5;

/// Cuts off and gives what follows the first `separator`.
std::optional<std::string_view> cutAfter(std::string_view& text, char separator) {
    const size_t at = text.find(separator);
    if (at == notFound) {
        return std::nullopt;
    }
    return std::exchange(text, text.substr(0, at)).substr(at + 1);
}

/// Takes the scheme off the text, and says whether a host comes next.
bool takeScheme(std::string_view& text, UrlParts& parts) {
    const size_t colon = ascii::skip(text, 0, [](char byte) {
        return ascii::isAlphanumeric(byte) || byte == '+' || byte == '.' || byte == '-';
    });
    const size_t firstColon = text.find(':');
    if (firstColon != notFound && firstColon < text.find_first_of("?#") &&
        !text.starts_with("//")) {
        const size_t end = ascii::skip(text, firstColon + 1, ascii::isDigit);
        const size_t digits = end - firstColon - 1;
        if (digits > 0 && digits <= longestPort && (end == text.size() || text[end] == '/')) {
            return true;
        }
    }
    if (colon > 0 && colon == firstColon) {
        parts[Scheme] = text.substr(0, colon);
        text.remove_prefix(colon + 1);
    }
    if (!text.starts_with("//")) {
        return text == ":";
    }
    text.remove_prefix(2);
    if (ascii::lowered(parts[Scheme].value_or("")) != "file" || !text.starts_with('/')) {
        return true;
    }
    // A drive letter loses the slash before it.
    text.remove_prefix(ascii::at(text, 2) == ':' ? 1 : 0);
    return false;
}

bool readAuthority(std::string_view authority, UrlParts& parts) {
    if (const size_t sign = authority.rfind('@'); sign != notFound) {
        std::string_view user = authority.substr(0, sign);
        parts[Password] = cutAfter(user, ':');
        parts[User] = user;
        authority.remove_prefix(sign + 1);
    }
    const bool isAddress = authority.starts_with('[') && authority.ends_with(']');
    const size_t colon = isAddress ? notFound : authority.rfind(':');
    parts[Host] = authority.substr(0, colon);
    if (colon != notFound && colon + 1 < authority.size()) {
        const std::string_view port = authority.substr(colon + 1);
        if (port.size() > longestPort || !ascii::isDigit(port.front()) ||
            stringToInt(port) > 65535) {
            return false;
        }
        parts[Port] = port;
    }
    return colon != 0 && !authority.empty();
}

std::optional<UrlParts> splitUrl(std::string_view text) {
    UrlParts parts;
    const bool isEmpty = text.empty();
    if (takeScheme(text, parts)) {
        const std::string_view authority = text.substr(0, text.find_first_of("/?#"));
        if (!readAuthority(authority, parts)) {
            return std::nullopt;
        }
        text.remove_prefix(authority.size());
    }
    parts[Fragment] = cutAfter(text, '#');
    parts[Query] = cutAfter(text, '?');
    if (isEmpty || !text.empty()) {
        parts[Path] = text;
    }
    return parts;
}

Value valueOfPart(const UrlParts& parts, size_t part) {
    const std::optional<std::string_view> text = parts[part];
    if (!text) {
        return nullValue();
    }
    if (part == Port) {
        return intValue(stringToInt(*text));
    }
    return stringValue(mapBytes(*text, [](char byte) {
        return static_cast<uint8_t>(byte) < ' ' || byte == '\x7f' ? '_' : byte;
    }));
}

} // namespace

HOWDAH_CONSTANT(PHP_URL_SCHEME, "0")
HOWDAH_CONSTANT(PHP_URL_HOST, "1")
HOWDAH_CONSTANT(PHP_URL_PORT, "2")
HOWDAH_CONSTANT(PHP_URL_USER, "3")
HOWDAH_CONSTANT(PHP_URL_PASS, "4")
HOWDAH_CONSTANT(PHP_URL_PATH, "5")
HOWDAH_CONSTANT(PHP_URL_QUERY, "6")
HOWDAH_CONSTANT(PHP_URL_FRAGMENT, "7")

HOWDAH_FUNCTION(parse_url, "(string $url, int $component = -1): array|string|int|false|null") {
    static constexpr std::array<std::string_view, UrlPartCount> names = {
        "scheme", "host", "port", "user", "pass", "path", "query", "fragment"};
    const std::optional<UrlParts> parts = splitUrl(arguments.text(0));
    const int64_t component = arguments.integer(1);
    if (!parts) {
        return false;
    }
    if (component >= UrlPartCount) {
        arguments.failValue(1, "must be a valid URL component identifier, ", component, " given");
    }
    if (component >= 0) {
        return valueOfPart(*parts, static_cast<size_t>(component));
    }
    Array* result = newHash();
    for (size_t part = 0; part < UrlPartCount; ++part) {
        if ((*parts)[part]) {
            arraySet(result, names[part], valueOfPart(*parts, part));
        }
    }
    return result;
}

} // namespace howdah::runtime
