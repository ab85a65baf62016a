// What the whole program's text shows before any of it is lowered.
#pragma once

#include "compiler/syntax/ast.h"
#include "compiler/syntax/characters.h"

#include <span>
#include <string>
#include <string_view>
#include <unordered_map>

namespace howdah::lower {

/// Bit n: argument n. Bit 63 stands for all later arguments.
struct ArgumentSet {
    uint64_t bits = 0;

    static constexpr ArgumentSet all() { return {~uint64_t{0}}; }
    bool contains(size_t position) const {
        return ((bits >> std::min<size_t>(position, 63)) & 1) != 0;
    }
    void add(size_t position, bool andLater) {
        bits |= (andLater ? all().bits : 1) << std::min<size_t>(position, 63);
    }
};

using syntax::lowerCase;

ArgumentSet referencesOf(const syntax::Function& function);

class ProgramFacts {
public:
    explicit ProgramFacts(std::span<const syntax::File* const> files);

    /// Whether a release could run user code.
    bool hasDestructors() const { return destructors; }
    bool hasReferenceResults() const { return referenceResults; }

    bool declaresFunction(std::string_view name) const;
    /// The function of this name that exists whenever code of the given file runs, if there is one.
    const syntax::Function* hoistedFunction(std::string_view name, uint32_t file) const;

    /// The arguments that some function or method of this name, built in or not, takes by
    /// reference.
    ArgumentSet functionReferences(std::string_view name) const;
    ArgumentSet methodReferences(std::string_view name) const;

private:
    void scan(const syntax::Node& node, bool inGenerator);
    void addFunction(const syntax::Function& function);

    bool destructors = false;
    bool referenceResults = false;
    std::unordered_multimap<std::string, const syntax::Function*> functions;
    std::unordered_map<std::string, ArgumentSet> methods;
};

} // namespace howdah::lower
