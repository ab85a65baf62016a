// The functions that CMakeLists.txt has the linker put in front of the real ones.
#include "tests/views/desktop/saboteur.h"

#include "compiler/passes/pipeline.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdlib>
#include <exception>
#include <sys/mman.h>
#include <unistd.h>

#undef NDEBUG
#include <cassert>

extern "C" [[noreturn]] void __stack_chk_fail(); // NOLINT(*-reserved-identifier, *-naming)

namespace llvm {
[[noreturn]] void report_fatal_error(const char* reason, bool wantsReport); // NOLINT(*-naming)
} // namespace llvm

namespace howdah::saboteur {
namespace {

constexpr std::array<std::string_view, 3> places{"passes", "llvm", "linker"};
constexpr std::array<std::string_view, 9> faults{
    "segfault", "overflow", "fatal", "throw", "abort", "terminate", "assertion", "damage", "hang"};

struct Plot {
    std::atomic<ptrdiff_t> place = -1;
    std::atomic<ptrdiff_t> fault = 0;
    std::atomic<bool> hasStruck = false;
    std::atomic<int> releases = 0;
};

/// In shared memory, because the linker runs in a child process.
Plot& plot = *new (
    mmap(nullptr, sizeof(Plot), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0)) Plot;

/// Its frames are large, so that few pages of the stack are touched.
[[gnu::no_sanitize_address]] int descend(int depth) {
    std::array<volatile char, 256 << 10> frame; // NOLINT(*-member-init)
    frame[0] = 1;
    return depth < 0 ? 0 : descend(depth + 1) + frame[0];
}

void visit(std::string_view place) {
    if (const ptrdiff_t armed = plot.place; armed < 0 || places.at(armed) != place) {
        return;
    }
    const std::string_view fault = faults.at(plot.fault);
    const int releases = plot.releases;
    plot.hasStruck = true;
    if (fault == "segfault") {
        *static_cast<volatile char*>(
            mmap(nullptr, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)) = 1;
    } else if (fault == "overflow") {
        descend(0);
    } else if (fault == "fatal") {
        llvm::report_fatal_error("Cannot select an instruction", true);
    } else if (fault == "throw") {
        throw std::bad_alloc();
    } else if (fault == "abort") {
        std::abort();
    } else if (fault == "terminate") {
        std::terminate();
    } else if (fault == "assertion") {
        assert(place.empty());
    } else if (fault == "damage") {
        __stack_chk_fail(); // It ends as a damaged heap does, and no sanitizer intercepts it.
    }
    while (plot.releases == releases) {
        usleep(20'000);
    }
}

} // namespace

void arm(std::string_view place, std::string_view fault) {
    plot.hasStruck = false;
    plot.fault = std::ranges::find(faults, fault) - faults.begin();
    plot.place = std::ranges::find(places, place) - places.begin();
}

void disarm() {
    plot.place = -1;
}

bool hasStruck() {
    return plot.hasStruck;
}

void releaseHangs() {
    ++plot.releases;
}

#define HOWDAH_WRAP(name, symbol, ...)                                                             \
    auto real##name __VA_ARGS__ asm("__real_" symbol);                                             \
    auto wrap##name __VA_ARGS__ asm("__wrap_" symbol)

/// These two are laid out as `llvm::ArrayRef` and `lld::Result` are.
struct Range {
    const void* begin;
    size_t size;
};

struct LinkResult {
    int status;
    bool canRunAgain;
};

HOWDAH_WRAP(Passes, "_ZN6howdah6passes11runPipelineERNS_2ir6ModuleERKNS0_15PipelineOptionsE",
            (ir::Module&, const passes::PipelineOptions&)->passes::PipelineResult);
HOWDAH_WRAP(Llvm, "_ZN4llvm11LLVMContextC1Ev", (void*)->void);
HOWDAH_WRAP(Linker,
            "_ZN3lld7lldMainEN4llvm8ArrayRefIPKcEERNS0_11raw_ostreamES6_NS1_INS_9DriverDefEEE",
            (Range, void*, void*, Range)->LinkResult);

passes::PipelineResult wrapPasses(ir::Module& module, const passes::PipelineOptions& options) {
    visit("passes");
    return realPasses(module, options);
}

void wrapLlvm(void* context) {
    visit("llvm");
    realLlvm(context);
}

LinkResult wrapLinker(Range arguments, void* output, void* errors, Range drivers) {
    visit("linker");
    return realLinker(arguments, output, errors, drivers);
}

} // namespace howdah::saboteur
