// Type inference across the whole program: what flows into each function, and what flows out.
//
// It is optimistic. A function's parameters and result start out empty, and grow with each call and
// return that the analysis reaches. A function that can be called in a way that the analysis does
// not see is "open": it may receive anything.
#pragma once

#include "compiler/passes/types/declarations.h"

#include <deque>
#include <memory>
#include <set>
#include <span>
#include <unordered_map>
#include <vector>

namespace howdah::passes {

class FunctionAnalysis;

class ProgramAnalysis {
public:
    explicit ProgramAnalysis(const ir::Module& module);
    ProgramAnalysis(const ProgramAnalysis&) = delete;
    ProgramAnalysis& operator=(const ProgramAnalysis&) = delete;
    ~ProgramAnalysis();

    void run();
    /// Null for a function without a body.
    const FunctionAnalysis* analysisOf(uint32_t function) const {
        return summaries_[function].analysis.get();
    }

    const ir::Module& module() const { return module_; }
    const Declarations& declarations() const { return declarations_; }

    // What the analysis of one function asks of, and tells, the others.

    const Fact& parameter(uint32_t function, size_t slot) const;
    const Fact& capture(uint32_t function, size_t index) const;
    void noteResult(uint32_t function, const Fact& result);
    void noteCaptures(uint32_t function, std::span<const Fact> captures);
    /// These give the result. The caller is analysed again if that grows.
    Fact callFunction(uint32_t caller, uint32_t callee, std::span<const Fact> arguments);
    Fact callMethod(uint32_t caller, std::string_view name, std::span<const Fact> arguments);

    /// What the constructors give, which is null unless one of them returns a value.
    Fact callConstructor(uint32_t caller);
    bool declaresMethod(const std::string& lowercaseName) const {
        return methods_.contains(lowercaseName);
    }

    void openFunctions(std::string_view name);
    void openMethods(std::string_view name);
    /// The program can call a function or method that it names only at run time.
    void openEverything();

    /// A global constant that is declared before any function can run. Null for any other.
    const ir::Instruction* earlyConstant(const std::string& name) const;

private:
    /// A fact that a cycle of calls may keep enlarging.
    struct Growing {
        Fact fact;
        uint32_t changes = 0;

        bool absorb(const Fact& other);
    };

    struct Result {
        Growing value;
        std::set<uint32_t> readers;
    };

    /// All methods of one name, any of which a call by that name may reach.
    struct MethodGroup {
        std::vector<uint32_t> members;
        std::vector<Growing> arguments;
        Result result;
        bool isComplete = true; ///< No call by this name can reach anything else.
        bool isAliased = false; ///< A trait lends some other method under this name.
        bool wasCalled = false;
    };

    struct Summary {
        std::vector<Growing> parameters;
        std::vector<Growing> captures;
        Result result;
        MethodGroup* group = nullptr;
        std::unique_ptr<FunctionAnalysis> analysis;
        bool isReached = false;
        bool isStale = false;
        bool isRunning = false;
    };

    void groupMethods();
    void findEarlyConstants();
    void open(uint32_t function);
    void pass(uint32_t function, std::span<const Fact> arguments);
    void markStale(uint32_t function);
    void grow(Result& result, const Fact& value);
    void refresh(uint32_t function);
    void drain();

    const ir::Module& module_;
    Declarations declarations_;
    std::vector<Summary> summaries_;
    std::unordered_map<std::string, MethodGroup> methods_;
    std::unordered_multimap<std::string, uint32_t> functions_; ///< By name without namespace.
    std::unordered_map<std::string, const ir::Instruction*> earlyConstants_;
    std::deque<uint32_t> queue_;
    uint32_t depth_ = 0;
    bool isEverythingOpen_ = false;
};

} // namespace howdah::passes
