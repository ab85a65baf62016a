// Spells the records of a heap report.
#include "runtime/trace/report_writer.h"

#include "runtime/abi/declaration_text.h"
#include "runtime/core/process/descriptor.h"
#include "runtime/core/process/errors.h"
#include "runtime/core/process/program.h"
#include "runtime/trace/sink.h"

#include <array>

namespace howdah::runtime {
namespace {

using abi::printQuoted;

template <typename... Fields>
std::string spaced(const Fields&... fields) {
    std::string line;
    ((Piece(fields).appendTo(line), line += ' '), ...);
    line.pop_back();
    return line;
}

std::string siteFields(abi::HeapSite site) {
    return spaced(site.file, site.line, site.instruction);
}

std::string blockFields(const abi::HeapBlock& block) {
    constexpr std::array kinds = {"string", "array", "object", "resource", "reference"};
    const size_t kind = static_cast<size_t>(block.kind) - static_cast<size_t>(Tag::String);
    return spaced(stateWord(block.state), kinds[kind], block.serial, block.address, block.bytes,
                  block.count, block.references, block.length, siteFields(block.allocatedAt),
                  printQuoted(block.type), printQuoted(block.preview));
}

} // namespace

std::string_view stateWord(abi::HeapBlock::State state) {
    constexpr std::array words = {"lost", "cycle", "reachable", "freed"};
    return words[static_cast<size_t>(state)];
}

void ReportWriter::open() {
    descriptor = openSink(abi::heapReportVariable);
    addLine(spaced(abi::heapReportTitle, abi::heapReportVersion));
    for (const abi::FileDeclaration& file : programDeclaration().files) {
        addLine(spaced("file", printQuoted(file.path)));
    }
    flush();
}

void ReportWriter::addLine(const std::string& line) {
    waiting.insert(waiting.end(), line.begin(), line.end());
    waiting.push_back('\n');
    if (waiting.size() >= size_t{64} << 10) {
        flush();
    }
}

void ReportWriter::flush() {
    if (isOpen() && !writeAll(descriptor, {waiting.data(), waiting.size()})) {
        descriptor = -1;
    }
    waiting.clear();
}

void ReportWriter::addRoot(const abi::HeapEdge& root) {
    addLine(spaced("root", root.target, printQuoted(root.label)));
}

void ReportWriter::addBlock(const abi::HeapBlock& block) {
    addLine(spaced("block", blockFields(block)));
    for (const abi::HeapEdge& edge : block.edges) {
        addLine(spaced("edge", edge.target, printQuoted(edge.label)));
    }
}

void ReportWriter::addCollected(const abi::CollectedSite& site) {
    addLine(spaced("collected", siteFields(site.allocatedAt), site.blocks, site.bytes));
}

void ReportWriter::addMisuse(const abi::HeapMisuse& misuse) {
    const bool isRelease = misuse.kind == abi::HeapMisuse::Kind::DoubleRelease;
    addLine(spaced("misuse", isRelease ? "double-release" : "use-after-free", siteFields(misuse.at),
                   siteFields(misuse.freedAt), blockFields(misuse.block)));
}

void ReportWriter::finish(const abi::HeapSummary& summary, abi::HeapReport::Ending ending) {
    constexpr std::array endings = {"cut-short", "finished", "fatal-error", "misuse"};
    addLine(spaced("summary", summary.allocations, summary.frees, summary.liveBlocks,
                   summary.liveBytes, summary.peakLiveBytes, summary.lostBlocks,
                   summary.cycleBlocks));
    addLine(spaced("end", endings[static_cast<size_t>(ending)]));
    flush();
}

} // namespace howdah::runtime
