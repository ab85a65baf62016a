// Switches stacks with the C library's contexts, so that a program needs no further library.
#include "runtime/core/coroutines/context.h"

#include "runtime/core/memory/sanitizer.h"
#include "runtime/core/memory/stack.h"
#include "runtime/core/process/errors.h"

#include <cerrno>
#include <cstring>
#include <cxxabi.h>
#include <sys/mman.h>
#include <sys/resource.h>

#ifdef HOWDAH_ADDRESS_SANITIZER
#include <sanitizer/asan_interface.h>
#endif

namespace howdah::runtime {
namespace {

constexpr size_t smallFiberStackSize = size_t{4} << 20;
constexpr size_t fiberStackMargin = size_t{256} << 10;
constexpr size_t fiberGuardSize = size_t{64} << 10;

Context* startingContext = nullptr;
size_t liveFiberStacks = 0;

#ifdef HOWDAH_ADDRESS_SANITIZER
constexpr auto announceSwitch = __sanitizer_start_switch_fiber;
constexpr auto announceArrival = __sanitizer_finish_switch_fiber;
#else
void announceSwitch(void** /*saved*/, const void* /*stack*/, size_t /*size*/) {}
void announceArrival(void* /*saved*/, const void** /*stack*/, size_t* /*size*/) {}
#endif

/// Puts the limit and size of this stack back when control returns to it.
class KeptStackLimit {
public:
    KeptStackLimit() = default;
    KeptStackLimit(const KeptStackLimit&) = delete;
    KeptStackLimit& operator=(const KeptStackLimit&) = delete;
    ~KeptStackLimit() {
        hw_stack_limit = limit;
        runningStackSize = size;
    }

private:
    char* limit = hw_stack_limit;
    size_t size = runningStackSize;
};

/// Pages that are never touched cost only addresses, unless those are limited or shadowed.
bool areAddressesScarce() {
#ifdef HOWDAH_ADDRESS_SANITIZER
    return true;
#else
    static const bool isLimited = [] {
        rlimit addresses{};
        return getrlimit(RLIMIT_AS, &addresses) != 0 || addresses.rlim_cur != RLIM_INFINITY;
    }();
    return isLimited;
#endif
}

/// PHP lets a fiber recurse as deeply as the script.
size_t nextFiberStackSize() {
    return areAddressesScarce() && liveFiberStacks > 0 ? smallFiberStackSize : scriptStackSize;
}

char* mapFiberStack(size_t size) {
    void* memory = mmap(nullptr, size, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    if (memory == MAP_FAILED) {
        throwNew("Exception", "Fiber stack allocate failed: mmap failed: ", std::strerror(errno));
    }
    mprotect(memory, fiberGuardSize, PROT_NONE);
    return static_cast<char*>(memory);
}

} // namespace

Context::Context(void (*body)(void*) noexcept, void* argument)
    : body(body), argument(argument), stackSize(nextFiberStackSize()),
      stack(mapFiberStack(stackSize)) {
    ++liveFiberStacks;
    getcontext(&inside);
    inside.uc_stack = {.ss_sp = stack, .ss_size = stackSize};
    inside.uc_link = &outside;
    makecontext(&inside, start, 0);
}

Context::~Context() {
    --liveFiberStacks;
    munmap(stack, stackSize);
}

void Context::start() {
    Context& context = *startingContext;
    announceArrival(nullptr, &context.outerStack, &context.outerStackSize);
    hw_stack_limit = context.stack + fiberStackMargin;
    runningStackSize = context.stackSize;
    context.body(context.argument);
    announceSwitch(nullptr, context.outerStack, context.outerStackSize);
}

void Context::enter() noexcept {
    auto& current = *reinterpret_cast<ExceptionState*>(__cxxabiv1::__cxa_get_globals());
    const KeptStackLimit limit;
    void* saved = nullptr;
    startingContext = this;
    std::swap(current, exceptions);
    announceSwitch(&saved, stack, stackSize);
    swapcontext(&outside, &inside);
    announceArrival(saved, nullptr, nullptr);
    std::swap(current, exceptions);
}

void Context::leave() noexcept {
    const KeptStackLimit limit;
    void* saved = nullptr;
    announceSwitch(&saved, outerStack, outerStackSize);
    swapcontext(&inside, &outside);
    announceArrival(saved, &outerStack, &outerStackSize);
}

} // namespace howdah::runtime
