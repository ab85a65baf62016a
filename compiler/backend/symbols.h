// The names that a program's functions and data have in LLVM IR, in assembly and in a debugger.
//
// Units find each other's code and data by these names, so none may depend on a line or an index:
// a unit whose names changed could not be reused.
#pragma once

#include "compiler/ir/module.h"

#include <string>
#include <unordered_map>

namespace howdah::backend {

class Symbols {
public:
    static constexpr std::string_view functionPrefix = "php.";
    /// Follows a function's symbol in those of the other LLVM functions made for it.
    static constexpr std::string_view variantMark = "..";
    /// The variant that adapts an ordinary call to a function that takes registers.
    static constexpr std::string_view entrySuffix = "..entry";

    /// A listing is never linked, so there a few digits of a digest are enough.
    Symbols(const ir::Module& module, bool abbreviates);

    /// `php.main`, `php.Cart.add`: unique, and free of what an assembler would need quoted.
    const std::string& ofFunction(uint32_t function) const { return functions[function]; }
    /// `record.Cart.add`: something of this kind that each function has.
    std::string ofFunctionData(std::string_view kind, uint32_t function) const;
    const std::string& ofClass(uint32_t index) const { return classes[index]; }
    /// `string.name`: something of this kind that its content identifies.
    std::string ofContent(std::string_view kind, std::string_view content) const;

    /// The function whose instructions a symbol's code holds, or `abi::noFunction`.
    uint32_t functionNamed(std::string_view symbol) const;

private:
    std::vector<std::string> functions;
    std::vector<std::string> classes;
    std::unordered_map<std::string, uint32_t> functionIndexes;
    bool abbreviates;
};

/// The letters and digits of some text, with one `.` for each run of anything else.
std::string symbolPart(std::string_view text);

} // namespace howdah::backend
