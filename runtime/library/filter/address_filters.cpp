// The filters that validate names and addresses on a network.
#include "runtime/core/operators/ascii.h"
#include "runtime/library/builtin_calls.h"
#include "runtime/library/filter/filters.h"
#include "runtime/library/strings/pieces.h"

#include <arpa/inet.h>

namespace howdah::runtime {

extern "C" abi::BuiltinFunction hw_builtin_parse_url;

namespace {

constexpr int64_t needsPath = 1 << 18;
constexpr int64_t needsQuery = 1 << 19;
constexpr int64_t takesVersion4 = 1 << 20;
constexpr int64_t mustBeHostName = 1 << 20;
constexpr int64_t allowsUnicode = 1 << 20;
constexpr int64_t takesVersion6 = 1 << 21;
constexpr int64_t refusesReserved = 1 << 22;
constexpr int64_t refusesPrivate = 1 << 23;
constexpr int64_t mustBeGlobal = 1 << 29;

struct AddressRange {
    const char* start;
    size_t bits;
    int64_t refusedBy;
};

/// The special-purpose ranges of RFC 6890.
constexpr auto specialRanges = std::to_array<AddressRange>({
    {"10.0.0.0", 8, refusesPrivate},
    {"172.16.0.0", 12, refusesPrivate},
    {"192.168.0.0", 16, refusesPrivate},
    {"fc00::", 7, refusesPrivate},
    {"0.0.0.0", 8, refusesReserved},
    {"127.0.0.0", 8, refusesReserved},
    {"169.254.0.0", 16, refusesReserved},
    {"240.0.0.0", 4, refusesReserved},
    {"::", 127, refusesReserved},
    {"::ffff:0:0", 96, refusesReserved},
    {"fe80::", 10, refusesReserved},
    {"100.64.0.0", 10, 0},
    {"192.0.0.0", 24, 0},
    {"192.0.2.0", 24, 0},
    {"198.18.0.0", 15, 0},
    {"198.51.100.0", 24, 0},
    {"203.0.113.0", 24, 0},
    {"100::", 64, 0},
    {"2001::", 23, 0},
    {"2001:db8::", 32, 0},
});

/// A `0` or `1` for each bit; empty for a text that is no address.
std::string bitsOfAddress(std::string_view text) {
    const bool isLong = text.find(':') != notFound;
    std::array<uint8_t, 16> bytes{};
    std::string bits;
    if (text.find('\0') == notFound &&
        inet_pton(isLong ? AF_INET6 : AF_INET, std::string(text).c_str(), bytes.data()) == 1) {
        for (size_t bit = 0; bit < (isLong ? 128 : 32); ++bit) {
            bits += (bytes.at(bit / 8) << bit % 8 & 0x80) != 0 ? '1' : '0';
        }
    }
    return bits;
}

template <typename Test>
bool allLabels(std::string_view text, Test test) {
    for (size_t dot = text.find('.'); dot != notFound; dot = text.find('.')) {
        if (!test(text.substr(0, dot))) {
            return false;
        }
        text.remove_prefix(dot + 1);
    }
    return test(text);
}

bool consistsOf(std::string_view text, std::string_view punctuation, bool takesUnicode = false) {
    return std::ranges::all_of(text, [&](char byte) {
        return ascii::isAlphanumeric(byte) || punctuation.find(byte) != notFound ||
               (takesUnicode && static_cast<uint8_t>(byte) >= 0x80);
    });
}

bool isHostLabel(std::string_view label) {
    return !label.empty() && label.size() < 64 && consistsOf(label, "-") &&
           !label.starts_with('-') && !label.ends_with('-');
}

std::optional<std::string_view> insideBrackets(std::string_view text) {
    return text.starts_with('[') && text.ends_with(']')
               ? std::optional(text.substr(1, text.size() - 2))
               : std::nullopt;
}

bool isWebHost(std::string_view host) {
    const std::optional<std::string_view> address = insideBrackets(host);
    return address ? isIpAddress({*address, takesVersion6}) : isDomain({host, mustBeHostName});
}

/// Words and quoted strings, with dots between them.
bool isMailbox(std::string_view text, bool takesUnicode) {
    for (size_t at = 0;; ++at) {
        const size_t start = at;
        if (ascii::at(text, at) == '"') {
            for (++at; at < text.size() && text[at] != '"'; at += text[at] == '\\' ? 2 : 1) {
                if (ByteSet(" \t\r\n")(text[at]) || (text[at] < 1 && !takesUnicode)) {
                    return false;
                }
            }
            ++at;
        } else {
            at = std::min(text.find('.', at), text.size());
            if (!consistsOf(text.substr(start, at - start), "!#$%&'*+-/=?^_`{|}~", takesUnicode)) {
                return false;
            }
        }
        if (at == start || ascii::at(text, at) != '.') {
            return at != start && at == text.size();
        }
    }
}

bool isMailDomain(std::string_view domain) {
    if (const std::optional<std::string_view> address = insideBrackets(domain)) {
        return ascii::lowered(address->substr(0, 5)) == "ipv6:"
                   ? isIpAddress({address->substr(5), takesVersion6})
                   : isIpAddress({*address, takesVersion4});
    }
    const size_t dot = domain.rfind('.');
    return dot != notFound && ascii::isLetter(ascii::at(domain, dot + 1)) &&
           allLabels(domain, isHostLabel);
}

} // namespace

bool isDomain(const FilterInput& input) {
    const std::string_view name =
        input.text.substr(0, input.text.size() - (input.text.ends_with('.') ? 1 : 0));
    if (input.has(mustBeHostName)) {
        return name.size() <= 253 && allLabels(name, isHostLabel);
    }
    return input.text.empty() || (name.size() <= 253 && allLabels(name, [](std::string_view label) {
                                      return !label.empty() && label.size() < 64;
                                  }));
}

bool isUrl(const FilterInput& input) {
    const ValueHandle parts =
        callBuiltin(hw_builtin_parse_url, {adopt(newString(input.text)).value()});
    if (!consistsOf(input.text, urlPunctuation) || parts.tag() != Tag::Array) {
        return false;
    }
    const auto part = [&](std::string_view name) -> std::optional<std::string_view> {
        const Value* value = arrayFind(parts->array, name);
        return value != nullptr ? std::optional(view(value->string)) : std::nullopt;
    };
    const std::string scheme = ascii::lowered(part("scheme").value_or(""));
    const bool isWeb = scheme == "http" || scheme == "https";
    const bool needsHost = scheme != "mailto" && scheme != "news" && scheme != "file";
    const std::string user = joined(part("user").value_or(""), part("pass").value_or(""));
    return !scheme.empty() && (part("host") || !needsHost) &&
           (!isWeb || isWebHost(part("host").value_or(""))) &&
           consistsOf(user, "-._~!$&'()*+,;=:%") && (part("path") || !input.has(needsPath)) &&
           (part("query") || !input.has(needsQuery));
}

bool isEmailAddress(const FilterInput& input) {
    const size_t sign = input.text.rfind('@');
    return sign <= 64 && input.text.size() <= 254 &&
           isMailbox(input.text.substr(0, sign), input.has(allowsUnicode)) &&
           isMailDomain(input.text.substr(sign + 1));
}

bool isIpAddress(const FilterInput& input) {
    const std::string bits = bitsOfAddress(input.text);
    const int64_t version = bits.size() == 32 ? takesVersion4 : takesVersion6;
    if (bits.empty() || (input.has(takesVersion4 | takesVersion6) && !input.has(version))) {
        return false;
    }
    return std::ranges::none_of(specialRanges, [&](const AddressRange& range) {
        const std::string start =
            input.has(range.refusedBy | mustBeGlobal) ? bitsOfAddress(range.start) : "";
        return start.size() == bits.size() && bits.starts_with(start.substr(0, range.bits));
    });
}

bool isMacAddress(const FilterInput& input) {
    const size_t groupLength = input.text.size() == 14 ? 4 : 2;
    const char separator = ascii::at(input.text, groupLength);
    const Value wanted = input.option("separator");
    if (wanted.tag == Tag::String && view(wanted.string) != std::string_view(&separator, 1)) {
        return false;
    }
    for (size_t at = 0; at < input.text.size(); ++at) {
        const bool separates = at % (groupLength + 1) == groupLength;
        if (separates ? input.text[at] != separator : !ascii::isHexDigit(input.text[at])) {
            return false;
        }
    }
    return groupLength == 4 ? separator == '.'
                            : input.text.size() == 17 && (separator == '-' || separator == ':');
}

} // namespace howdah::runtime
