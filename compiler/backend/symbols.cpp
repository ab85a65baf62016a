// Turns PHP's names into symbols.
#include "compiler/backend/symbols.h"

#include <cctype>
#include <unordered_set>

namespace howdah::backend {

std::string symbolPart(std::string_view text) {
    std::string part;
    for (const char letter : text) {
        const auto byte = static_cast<unsigned char>(letter);
        if (byte < 0x80 && (std::isalnum(byte) != 0 || letter == '_')) {
            part += letter;
        } else if (!part.empty() && part.back() != '.') {
            part += '.';
        }
    }
    if (part.ends_with('.')) {
        part.pop_back();
    }
    return part;
}

std::vector<std::string> functionSymbols(const ir::Module& module) {
    std::vector<std::string> symbols;
    std::unordered_set<std::string> taken;
    for (const ir::Function& function : module.functions) {
        std::string symbol = "php." + symbolPart(function.symbol);
        while (!taken.insert(symbol).second) {
            symbol += "." + std::to_string(symbols.size());
        }
        symbols.push_back(std::move(symbol));
    }
    return symbols;
}

} // namespace howdah::backend
