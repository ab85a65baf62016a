// Looks names up in the generated lists.
#include "compiler/sema/php_names.h"

#include "compiler/syntax/characters.h"

#include <cstddef>
#include <string_view>
#include <unordered_set>

namespace howdah::sema {
namespace {

#include "compiler/sema/php_names.inc"

// Each word is followed by a space or a newline.
std::unordered_set<std::string_view> splitWords(std::string_view text) {
    std::unordered_set<std::string_view> words;
    while (!text.empty()) {
        const size_t end = text.find_first_of(" \n");
        words.insert(text.substr(0, end));
        text.remove_prefix(end + 1);
    }
    return words;
}

} // namespace

bool isPhpFunction(std::string_view name) {
    static const auto names = splitWords(phpFunctionNames.substr(1));
    return names.contains(syntax::lowerCase(name));
}

bool isPhpClass(std::string_view name) {
    static const auto names = splitWords(phpClassNames.substr(1));
    return names.contains(syntax::lowerCase(name));
}

} // namespace howdah::sema
