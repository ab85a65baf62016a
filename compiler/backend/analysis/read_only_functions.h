// Finds the functions that, on their fast paths, change nothing outside themselves.
//
// Such a call can be given up at any point and made again, and nothing can be freed while it runs.
#pragma once

#include "compiler/backend/analysis/function_facts.h"

#include <deque>

namespace howdah::backend {

class ReadOnlyFunctions {
public:
    explicit ReadOnlyFunctions(const std::deque<FunctionFacts>& facts);

    /// The functions that an instruction probably calls. Empty unless all of them are read-only.
    std::vector<uint32_t> targetsOf(const FunctionFacts& caller,
                                    const ir::Instruction& instruction) const;

    bool contains(uint32_t function) const { return summaries[function].isReadOnly; }
    /// The function can come to call itself.
    bool isRecursive(uint32_t function) const { return summaries[function].isRecursive; }
    /// It, or something that it calls, has a loop or is recursive.
    bool mayRunLong(uint32_t function) const { return summaries[function].mayRunLong; }
    size_t sizeOf(uint32_t function) const { return summaries[function].size; }

private:
    struct Summary {
        bool isReadOnly = false;
        bool isRecursive = false;
        bool mayRunLong = false;
        size_t size = 0;
        std::vector<uint32_t> callees;
    };

    static bool surveyBody(const FunctionFacts& function, Summary& summary);
    bool surveyCallees(uint32_t function);

    const std::deque<FunctionFacts>& facts;
    std::vector<Summary> summaries;
};

} // namespace howdah::backend
