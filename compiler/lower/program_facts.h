// What the whole program's text shows before any of it is lowered.
#pragma once

#include "compiler/lower/ticks.h"
#include "compiler/lower/unused_results.h"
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
    /// Whether a variable could be a reference to a typed property.
    bool mayHaveTypedReferences() const { return typedProperties && references; }
    /// Whether the function may be called as a statement, in a program that could tell when the
    /// result is freed: by a destructor, or by the order in which object ids are used again.
    bool mustFreeUnusedResult(const syntax::Function& function) const;
    /// Whether another class could have the name before this one is linked.
    bool mayBeRedeclaration(const syntax::Class& declaration) const;
    /// Zero unless a tick follows the statement.
    int64_t tickIntervalAfter(const syntax::Statement& statement) const;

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
    bool references = false;
    bool typedProperties = false;
    bool objectIds = false;
    bool includes = false;
    bool declares = false;
    UnusedResults unusedResults;
    TickIntervals ticks;
    std::unordered_multiset<std::string> classes;
    std::unordered_multimap<std::string, const syntax::Function*> functions;
    std::unordered_map<std::string, ArgumentSet> methods;
};

} // namespace howdah::lower
