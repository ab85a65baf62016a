// Text that many instructions repeat, held as one pointer.
#pragma once

#include <string>
#include <string_view>

namespace howdah::ir {

/// Each distinct text is stored once and for good, so copies and comparisons touch no characters.
/// Any thread may make one. It is for names and reasons, not for a program's data.
class Text {
public:
    Text() = default;
    Text(std::string_view text);
    Text(const std::string& text) : Text(std::string_view(text)) {}
    Text(const char* text) : Text(std::string_view(text)) {}

    const std::string& str() const { return *stored; }
    operator const std::string&() const { return *stored; }
    operator std::string_view() const { return *stored; }

    bool empty() const { return stored == &none; }
    bool operator==(const Text&) const = default;
    bool operator==(std::string_view text) const { return *stored == text; }
    bool operator==(const std::string& text) const { return *stored == text; }
    bool operator==(const char* text) const { return *stored == text; }

private:
    static const std::string none;

    const std::string* stored = &none;
};

} // namespace howdah::ir
