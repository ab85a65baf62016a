// getopt, which reads the options among the program's arguments.
#include "runtime/core/process/superglobals.h"
#include "runtime/library/strings/pieces.h"

#include <cctype>
#include <map>
#include <string>
#include <vector>

namespace howdah::runtime {
namespace {

/// By the number of colons after an option's name.
enum class OptionValue : uint8_t { None, Required, Optional };
using KnownOptions = std::map<std::string, OptionValue, std::less<>>;

OptionValue takeColons(std::string_view& text, bool isAtEnd) {
    uint8_t colons = 0;
    for (; colons < 2 && (isAtEnd ? text.ends_with(':') : text.starts_with(':')); ++colons) {
        text = text.substr(isAtEnd ? 0 : 1, text.size() - 1);
    }
    return static_cast<OptionValue>(colons);
}

KnownOptions readShortOptions(std::string_view text) {
    KnownOptions options;
    while (!text.empty() && std::isalnum(static_cast<uint8_t>(text[0])) != 0) {
        const std::string name(1, text[0]);
        text.remove_prefix(1);
        options.emplace(name, takeColons(text, false));
    }
    return options;
}

KnownOptions readLongOptions(const Array* list) {
    KnownOptions options;
    for (const auto [key, value] : entriesOf(list)) {
        const StringHandle text = textOf(dereference(value));
        std::string_view name = view(text);
        const OptionValue kind = takeColons(name, true);
        options.emplace(name, kind);
    }
    return options;
}

/// An unknown option, and one that lacks its required value, are passed over.
struct OptionReader {
    KnownOptions shortOptions;
    KnownOptions longOptions;
    std::vector<std::string> words;
    size_t next = 1;
    ArrayHandle found = adopt(newHash());

    /// Consumes the value. An option that is repeated gets a list.
    void record(std::string_view name, Value value) const {
        Value* earlier = arrayFind(found.get(), name);
        if (earlier == nullptr) {
            arraySet(found.get(), name, value);
            return;
        }
        if (earlier->tag != Tag::Array) {
            *earlier = valueOf(newListOf({earlier, 1}));
        }
        arrayAppend(earlier->array, value);
    }

    void accept(std::string_view name, OptionValue kind, std::optional<std::string_view> attached) {
        if (kind != OptionValue::None && attached) {
            record(name, newStringValue(*attached));
        } else if (kind != OptionValue::Required) {
            record(name, boolValue(false));
        } else if (next < words.size()) {
            record(name, newStringValue(words[next++]));
        }
    }

    void readLong(std::string_view word) {
        const size_t equals = word.substr(0, word.size() - 1).find('=');
        const auto option = longOptions.find(word.substr(0, equals));
        if (option != longOptions.end()) {
            accept(option->first, option->second,
                   equals != notFound ? std::optional(word.substr(equals + 1)) : std::nullopt);
        }
    }

    void readCluster(std::string_view letters) {
        while (!letters.empty() && letters[0] != ':') {
            const auto option = shortOptions.find(letters.substr(0, 1));
            letters.remove_prefix(1);
            if (option == shortOptions.end()) {
                continue;
            }
            const std::string_view attached = letters.substr(letters.starts_with('=') ? 1 : 0);
            accept(option->first, option->second,
                   letters.empty() ? std::nullopt : std::optional(attached));
            if (option->second != OptionValue::None) {
                return;
            }
        }
    }

    void readAll() {
        while (next < words.size() && words[next].size() > 1 && words[next][0] == '-') {
            const std::string_view word = words[next++];
            if (word == "--") {
                return;
            }
            if (word[1] == '-') {
                readLong(word.substr(2));
            } else {
                readCluster(word.substr(1));
            }
        }
    }
};

} // namespace

HOWDAH_FUNCTION(
    getopt, "(string $short_options, array $long_options = [], &$rest_index = null): array|false") {
    OptionReader reader{
        readShortOptions(arguments.text(0)), readLongOptions(arguments.array(1)), {}};
    for (const auto [key, word] : entriesOf(programArguments())) {
        reader.words.emplace_back(view(word.string));
    }
    reader.readAll();
    arguments.assign(2, intValue(static_cast<int64_t>(reader.next)));
    return std::move(reader.found);
}

} // namespace howdah::runtime
