// Turns PHP's names into symbols.
#include "compiler/backend/symbols.h"

#include "compiler/backend/digest.h"

#include <algorithm>
#include <cctype>

namespace howdah::backend {
namespace {

/// Numbers the repeats of a name.
class UniqueNames {
public:
    std::string take(const std::string& wanted) {
        std::string name = wanted;
        while (!lastNumbers.try_emplace(name, 1).second) {
            name = wanted + "." + std::to_string(++lastNumbers[wanted]);
        }
        return name;
    }

private:
    std::unordered_map<std::string, uint32_t> lastNumbers;
};

/// For a closure or a generator's body, the first function that makes it.
std::vector<uint32_t> findMakers(const ir::Module& module) {
    std::vector<uint32_t> makers(module.functions.size(), abi::noFunction);
    for (uint32_t index = 0; index < module.functions.size(); ++index) {
        for (const ir::Block& block : module.functions[index].blocks) {
            for (const ir::Instruction& instruction : block.instructions) {
                if (instruction.op == ir::Op::ClosureNew ||
                    instruction.op == ir::Op::GeneratorNew) {
                    makers[instruction.function] = std::min(makers[instruction.function], index);
                }
            }
        }
    }
    return makers;
}

} // namespace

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

Symbols::Symbols(const ir::Module& module, bool abbreviates) : abbreviates(abbreviates) {
    UniqueNames names;
    const std::vector<uint32_t> makers = findMakers(module);
    for (uint32_t index = 0; index < module.functions.size(); ++index) {
        std::string wanted;
        if (makers[index] < index) {
            // In the IR a closure is named after its line.
            const auto kind = module.program.functions[index].kind;
            wanted = functions[makers[index]] +
                     (kind == abi::FunctionDeclaration::Kind::GeneratorBody ? ".body" : ".closure");
        } else {
            const std::string part = symbolPart(module.functions[index].symbol);
            wanted = std::string(functionPrefix) + (part.empty() ? "function" : part);
        }
        functions.push_back(names.take(wanted));
        functionIndexes.emplace(functions.back(), index);
    }
    for (const abi::ClassDeclaration& declaration : module.program.classes) {
        const bool isAnonymous = (declaration.modifiers & abi::modifier::isAnonymous) != 0;
        classes.push_back(
            names.take("class." + (isAnonymous ? "anonymous" : symbolPart(declaration.name))));
    }
}

std::string Symbols::ofFunctionData(std::string_view kind, uint32_t function) const {
    return std::string(kind) + "." + functions[function].substr(functionPrefix.size());
}

std::string Symbols::ofContent(std::string_view kind, std::string_view content) const {
    constexpr size_t longestPart = 24;
    constexpr size_t abbreviatedLength = 6;
    const std::string part = symbolPart(content.substr(0, longestPart));
    const std::string name = std::string(kind) + "." + part;
    if (part == content) {
        return name;
    }
    // No part has two dots in a row, or starts with one.
    return name + (part.empty() ? "." : "..") +
           digest({content}).substr(0, abbreviates ? abbreviatedLength : digestLength);
}

uint32_t Symbols::functionNamed(std::string_view symbol) const {
    const auto found =
        functionIndexes.find(std::string(symbol.substr(0, symbol.find(variantMark))));
    return found == functionIndexes.end() || symbol.ends_with(entrySuffix) ? abi::noFunction
                                                                           : found->second;
}

} // namespace howdah::backend
