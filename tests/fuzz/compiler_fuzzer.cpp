// The libFuzzer entry point for each of the compiler's parsers. HOWDAH_FUZZ names the parser.
#include "compiler/ir/parser.h"
#include "compiler/ir/verifier.h"
#include "compiler/sema/sema.h"
#include "compiler/syntax/dump.h"
#include "compiler/syntax/highlight.h"
#include "compiler/syntax/parser.h"
#include "compiler/triage/analysis.h"
#include "compiler/triage/case_file.h"
#include "compiler/triage/report_import.h"
#include "runtime/abi/heap_report.h"

#include <cstdlib>
#include <fstream>
#include <map>
#include <stdexcept>
#include <string>
#include <string_view>
#include <sys/mman.h>

namespace howdah {
namespace {

void require(bool condition, const char* property) {
    if (!condition) {
        throw std::logic_error(property);
    }
}

void fuzzPhp(std::string_view input) {
    const auto runs = syntax::highlight(input);
    require((runs.empty() ? 0 : runs.back().end) == input.size(), "highlights cover the text");
    syntax::SourceSet sources;
    syntax::Diagnostics diagnostics;
    syntax::Ast ast =
        syntax::parse(sources, sources.add("fuzz.php", std::string(input)), diagnostics);
    if (!diagnostics.hasErrors()) {
        sema::analyze(ast, sources, diagnostics);
    }
    syntax::dumpAst(ast, sources);
    syntax::render(diagnostics, sources);
}

void fuzzIr(std::string_view input) {
    const ir::ParseResult parsed = ir::parseModule(input);
    if (!parsed.module) {
        require(!parsed.errors.empty(), "a refusal has a reason");
        return;
    }
    for (const ir::Failure& failure : ir::verify(*parsed.module)) {
        ir::describe(*parsed.module, failure);
        parsed.map.locate(failure);
    }
}

// The input is a heap report, a NUL, and a trace.
void fuzzTrace(std::string_view input) {
    static const std::string path = "/proc/self/fd/" + std::to_string(memfd_create("trace", 0));
    const size_t separator = input.find('\0');
    std::ofstream(path, std::ios::binary) << input.substr(separator + 1);
    triage::analyze(path, abi::parseHeapReport(input.substr(0, separator)).report, {}).summary();
}

void fuzzCase(std::string_view input) {
    if (const auto stored = triage::parseCase(input).contents) {
        require(triage::parseCase(triage::printCase(*stored)).contents == stored,
                "a case survives saving");
    }
}

void fuzzReport(std::string_view input) {
    const triage::ImportedReport report = triage::importReport(input);
    require(report.programs.empty() != report.error.empty(), "there is a program or a reason");
}

auto chosenFuzzer() {
    const std::map<std::string_view, void (*)(std::string_view)> fuzzers{{"php", fuzzPhp},
                                                                         {"ir", fuzzIr},
                                                                         {"trace", fuzzTrace},
                                                                         {"case", fuzzCase},
                                                                         {"report", fuzzReport}};
    const char* name = std::getenv("HOWDAH_FUZZ");
    require(name != nullptr && fuzzers.contains(name), "HOWDAH_FUZZ names a parser");
    return fuzzers.at(name);
}

} // namespace
} // namespace howdah

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
    static const auto fuzz = howdah::chosenFuzzer();
    fuzz({data, size});
    return 0;
}
