// What is settled for the whole program before its units are translated.
#pragma once

#include "compiler/backend/analysis/guesses.h"
#include "compiler/backend/analysis/read_only_functions.h"
#include "compiler/backend/options.h"
#include "compiler/backend/plan/unit.h"
#include "compiler/backend/symbols.h"
#include "compiler/backend/translate/globals.h"

#include <deque>
#include <optional>

namespace howdah::backend {

/// What the fast paths need to know.
struct Analyses {
    explicit Analyses(const ir::Module& module);

    Classes classes;
    std::deque<FunctionFacts> facts;
    std::optional<Guesses> guesses;
    std::optional<ReadOnlyFunctions> readOnly;
    /// The program can count the collector's roots, so a release that would make one must happen.
    bool countsRoots;
};

/// The threads that translate units share it, so nothing in it changes once it is made.
struct Plan {
    Plan(const ir::Module& source, const CodeOptions& options, Purpose purpose);

    bool hasCode(uint32_t function) const { return efforts[function] != Effort::None; }
    /// The symbol of the code that takes a frame.
    std::string entrySymbol(uint32_t function) const;

    const ir::Module& source;
    CodeOptions options;
    Purpose purpose;
    Symbols symbols;
    std::optional<Analyses> analyses; ///< If the program has fast paths.
    std::vector<Effort> efforts;      ///< By function.
    /// By function, each without its `body`.
    std::unordered_map<uint32_t, RegisterEntry> registerEntries;
    std::vector<Unit> units; ///< In the order of their first functions.
};

} // namespace howdah::backend
