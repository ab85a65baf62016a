// Runs libFuzzer inside the compiled targets.php. HOWDAH_FUZZ names the parser. An input fails if
// it leaves an exception or a block behind.
#include "runtime/abi/declaration_text.h"
#include "runtime/core/calls/callable.h"
#include "runtime/core/memory/collector.h"
#include "runtime/core/memory/stack.h"
#include "runtime/core/process/errors.h"
#include "runtime/core/process/output.h"
#include "runtime/core/values/string.h"
#include "runtime/trace/ledger.h"

#include <cstdio>
#include <cstdlib>
#include <tuple>
#include <utility>
#include <vector>

extern "C" {
int LLVMFuzzerRunDriver(int* count, char*** arguments, int (*test)(const char*, size_t));

// The linker's --wrap gives these two their symbols.
int realMain(const howdah::abi::Program*, int, char**) asm("__real_hw_main");
int fuzzingMain(const howdah::abi::Program*, int, char**) asm("__wrap_hw_main");
}

namespace howdah::runtime {
namespace {

abi::Entry script = nullptr;
int fuzzerArgumentCount = 0;
char** fuzzerArguments = nullptr;

[[noreturn]] void failInput(const char* reason) {
    flushStandardOutput();
    std::fprintf(stderr, "%s\n", reason);
    std::abort();
}

/// Gives the number of live blocks afterwards.
uint64_t runTarget(std::string_view input) {
    guard([input] {
        const Callable target(adopt(newStringValue("fuzz")).get());
        release(target({adopt(newStringValue(input)).get()}));
    });
    if (hw_exception != nullptr) {
        failInput("The input broke a property of targets.php.");
    }
    while (collectCycles() > 0) {
    }
    return ledgerTotals().liveBlocks;
}

int testInput(const char* data, size_t size) {
    // The runtime may keep a block from the first use of a feature, so only a steady rise counts.
    const uint64_t before = ledgerTotals().liveBlocks;
    const uint64_t after = runTarget({data, size});
    if (after > before && runTarget({data, size}) > after) {
        failInput("The input loses a block each time it is parsed.");
    }
    return 0;
}

Value runScriptThenFuzzer(abi::Frame* frame) {
    release(script(frame));
    const auto fuzz = [](void* /*nothing*/) noexcept {
        std::_Exit(LLVMFuzzerRunDriver(&fuzzerArgumentCount, &fuzzerArguments, testInput));
    };
    // AddressSanitizer cannot follow an exception from the depths of a stack as large as a
    // script's.
    std::ignore = runOnNewStack(spareStackSize / 8, fuzz, nullptr);
    failInput("There is no memory for the fuzzer's stack.");
}

} // namespace
} // namespace howdah::runtime

int fuzzingMain(const howdah::abi::Program* compiled, int argumentCount, char** arguments) {
    using namespace howdah;
    const auto parsed = abi::parseProgram({compiled->declarations, compiled->declarationsSize});
    if (!parsed.value) {
        runtime::failInput("The declarations of targets.php are malformed.");
    }
    std::vector entries(compiled->entries, compiled->entries + parsed.value->functions.size());
    runtime::script = std::exchange(entries.front(), runtime::runScriptThenFuzzer);
    runtime::fuzzerArgumentCount = argumentCount;
    runtime::fuzzerArguments = arguments;
    abi::Program program = *compiled;
    program.entries = entries.data();
    return realMain(&program, argumentCount, arguments);
}
