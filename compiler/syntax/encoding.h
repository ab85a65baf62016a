// Recognizes the encodings in which a file cannot be PHP, because they do not extend ASCII.
#pragma once

#include <string_view>

namespace howdah::syntax {

/// "UTF-16" or "UTF-32", by a byte-order mark or an opening `<?` in that form; otherwise empty.
inline std::string_view wideEncodingOf(std::string_view text) {
    using namespace std::string_view_literals;
    for (const auto start : {"\xFF\xFE\0\0"sv, "\0\0\xFE\xFF"sv, "<\0\0\0?"sv, "\0\0\0<"sv}) {
        if (text.starts_with(start)) {
            return "UTF-32";
        }
    }
    for (const auto start : {"\xFF\xFE"sv, "\xFE\xFF"sv, "<\0?\0"sv, "\0<\0?"sv}) {
        if (text.starts_with(start)) {
            return "UTF-16";
        }
    }
    return {};
}

} // namespace howdah::syntax
