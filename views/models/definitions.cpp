// Looks for the mention of a word that starts a line, or that is a label's parameter.
#include "views/models/definitions.h"

#include "views/models/styling.h"

namespace howdah::views {
namespace {

bool isDefiningMention(std::string_view text, Word mention) {
    const size_t lineBegin = mention.begin == 0 ? 0 : text.rfind('\n', mention.begin - 1) + 1;
    const size_t first = text.find_first_not_of(" \t", lineBegin);
    const bool isValue = mention.text.starts_with('%');
    if (mention.begin != first) {
        return text.substr(first).starts_with(isValue ? "^" : "variable $");
    }
    const std::string_view rest = text.substr(mention.begin + mention.text.size());
    return isValue || mention.text.starts_with('^') || rest.starts_with(':');
}

std::optional<size_t> findDefiningMention(std::string_view text, size_t from,
                                          std::string_view word) {
    for (size_t at = text.find(word, from); at != text.npos; at = text.find(word, at + 1)) {
        const Word mention = wordAt(text, at);
        if (mention.text == word && isDefiningMention(text, mention)) {
            return at;
        }
    }
    return std::nullopt;
}

} // namespace

std::optional<size_t> findDefinition(std::string_view text, size_t offset) {
    const std::string_view word = wordAt(text, offset).text;
    if (word.empty()) {
        return std::nullopt;
    }
    const size_t header = text.rfind("\nfunction ", offset);
    const size_t from = header == text.npos ? 0 : header;
    const std::string_view body = text.substr(0, text.find("\nfunction ", offset));
    const auto found = findDefiningMention(body, from, word);
    // LLVM uses a label as %name, and defines it as name.
    return found || word.size() < 2 || !word.starts_with('%')
               ? found
               : findDefiningMention(body, from, word.substr(1));
}

} // namespace howdah::views
