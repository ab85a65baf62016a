// Starts a compiled program.
#include "runtime/core/process/program.h"

#include "runtime/abi/declaration_text.h"
#include "runtime/abi/entry/process.h"
#include "runtime/abi/sanitizer.h"
#include "runtime/core/calls/function.h"
#include "runtime/core/memory/stack.h"
#include "runtime/core/process/descriptor.h"
#include "runtime/core/process/errors.h"
#include "runtime/core/process/lasting.h"
#include "runtime/core/process/output.h"
#include "runtime/core/process/quantity.h"
#include "runtime/core/process/scope.h"
#include "runtime/core/process/shutdown.h"
#include "runtime/core/process/superglobals.h"
#include "runtime/core/values/string.h"
#include "runtime/trace/report.h"

#include <csignal>
#include <cstdlib>
#include <new>
#include <unistd.h>
#include <vector>

extern "C" {
howdah::abi::Frame* hw_frame = nullptr;

#ifdef HOWDAH_ADDRESS_SANITIZER
/// Classes and functions are never freed, and heap debugging finds the blocks that should be.
[[gnu::visibility("default")]] const char* __asan_default_options() {
    return "detect_leaks=0:allocator_may_return_null=1";
}
#endif
}

namespace howdah::runtime {

int floatPrecision = 14;
int serializePrecision = -1;

namespace {

const abi::Program* program = nullptr;
constinit Lasting<abi::ProgramDeclaration> declarations;
constinit Lasting<std::vector<String*>> filePaths;

struct Launch {
    std::span<char*> arguments;
    int status = 0;
};

[[noreturn]] void refuseToStart(const std::string& reason) {
    writeStandardError(joined("The program cannot start: ", reason, ".\n"));
    std::_Exit(EXIT_FAILURE);
}

void loadDeclarations() {
    auto parsed = abi::parseProgram({program->declarations, program->declarationsSize});
    if (!parsed.value) {
        refuseToStart(joined("its declarations are malformed: ", parsed.error));
    }
    *declarations = std::move(*parsed.value);
    for (const abi::FileDeclaration& file : declarations->files) {
        filePaths->push_back(internString(file.path));
    }
    loadFunctions();
}

void applyEnvironment() {
    const char* limit = std::getenv(abi::memoryLimitVariable);
    if (limit != nullptr && *limit != '\0' && !applyMemoryLimit(limit).empty()) {
        refuseToStart(joined(abi::memoryLimitVariable,
                             " must be a size such as 512M, at least 2M, ", "or -1, but it is \"",
                             limit, '"'));
    }
    std::set_new_handler([] { fatal("Out of memory"); });
    std::signal(SIGPIPE, SIG_IGN);
    if (isatty(STDOUT_FILENO) != 0) {
        streamStandardOutput();
    }
}

void runProgram(void* argument) noexcept {
    Launch& launch = *static_cast<Launch*>(argument);
    applyEnvironment();
    loadDeclarations();
    defineSuperglobals(launch.arguments);
    if ((program->flags & (abi::Program::heapDebug | abi::Program::trace)) != 0) {
        startHeapDebugging();
    }
    abi::Frame frame = {
        .function = program->functions, .flags = abi::Frame::hasScope, .scope = &globalScope()};
    hw_frame = &frame;
    release(guard([&frame] {
        const Value result = frame.function->entry(&frame);
        return hw_exception == nullptr ? result : undefinedValue();
    }));
    launch.status = finishProgram();
}

} // namespace

const abi::Program& runningProgram() noexcept {
    return *program;
}

const abi::ProgramDeclaration& programDeclaration() noexcept {
    return *declarations;
}

String* filePath(uint32_t file) noexcept {
    return file < filePaths->size() ? (*filePaths)[file] : emptyString();
}

bool isCompiledFrame(const abi::Frame* frame) noexcept {
    return !isBuiltin(frame->function);
}

extern "C" int hw_main(const abi::Program* compiled, int argumentCount, char** arguments) {
    program = compiled;
    Launch launch = {std::span(arguments, argumentCount)};
    if (!runOnNewStack(scriptStackSize, runProgram, &launch) &&
        !runOnNewStack(spareStackSize, runProgram, &launch)) {
        refuseToStart("there is no memory for its stack");
    }
    return launch.status;
}

} // namespace howdah::runtime
