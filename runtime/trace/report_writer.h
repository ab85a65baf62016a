// Writes the lines of the heap report that runtime/abi/heap_report.h reads.
#pragma once

#include "runtime/abi/heap_report.h"

#include <string>
#include <string_view>
#include <vector>

namespace howdah::runtime {

std::string_view stateWord(abi::HeapBlock::State state);

class ReportWriter {
public:
    /// Writes the title and the program's files, if the environment asks for a report.
    void open();
    bool isOpen() const { return descriptor >= 0; }

    void addRoot(const abi::HeapEdge& root);
    void addBlock(const abi::HeapBlock& block);
    void addCollected(const abi::CollectedSite& site);
    void addMisuse(const abi::HeapMisuse& misuse);
    void flush();
    void finish(const abi::HeapSummary& summary, abi::HeapReport::Ending ending);

private:
    void addLine(const std::string& line);

    int descriptor = -1;
    std::vector<char> waiting;
};

} // namespace howdah::runtime
