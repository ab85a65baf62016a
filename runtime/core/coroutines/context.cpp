// Switches stacks with `_setjmp` and `_longjmp`, which unlike `swapcontext` make no system call.
#include "runtime/core/coroutines/context.h"

#include "runtime/abi/sanitizer.h"
#include "runtime/core/memory/stack.h"
#include "runtime/core/objects/magic_call.h"
#include "runtime/core/process/errors.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <cxxabi.h>
#include <span>
#include <sys/mman.h>
#include <sys/resource.h>

#ifdef HOWDAH_ADDRESS_SANITIZER
#include <sanitizer/asan_interface.h>
#endif

/// Under _FORTIFY_SOURCE the usual name stands for a function that refuses to change stacks.
extern "C" [[noreturn]] void jumpAcrossStacks(std::jmp_buf target, int value) __asm__("_longjmp");

namespace howdah::runtime {
namespace {

constexpr size_t smallFiberStackSize = size_t{4} << 20;
constexpr size_t fiberStackMargin = size_t{256} << 10;
constexpr size_t fiberGuardSize = size_t{64} << 10;

size_t liveFiberStacks = 0;
/// Mapping a stack and faulting its first pages in costs as much as hundreds of switches.
std::array<char*, 16> spareFiberStacks{};
size_t spareFiberStackCount = 0;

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

char* takeFiberStack(size_t size) {
    if (spareFiberStackCount > 0) {
        return spareFiberStacks[--spareFiberStackCount];
    }
    void* memory = mmap(nullptr, size, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    if (memory == MAP_FAILED) {
        throwNew("Exception", "Fiber stack allocate failed: mmap failed: ", std::strerror(errno));
    }
    mprotect(memory, fiberGuardSize, PROT_NONE);
    return static_cast<char*>(memory);
}

/// Fresh pages hold zeros, and calls leave return addresses all along their way.
bool hasRunDeep(const char* stack, size_t size) {
    constexpr size_t depth = size_t{256} << 10;
    const std::span sample(reinterpret_cast<const uint64_t*>(stack + size - depth), 512);
    return std::ranges::any_of(sample, [](uint64_t word) { return word != 0; });
}

/// Where addresses are not scarce, all stacks have one size. A spare one keeps its pages.
void giveBackFiberStack(char* stack, size_t size) {
    if (!areAddressesScarce() && spareFiberStackCount < spareFiberStacks.size() &&
        !hasRunDeep(stack, size)) {
        spareFiberStacks[spareFiberStackCount++] = stack;
    } else {
        munmap(stack, size);
    }
}

/// Runs `depart`, which never returns, and comes back when something jumps to `here`.
template <typename Depart>
[[gnu::noinline]] void suspendAt(std::jmp_buf here, Depart depart) {
    if (_setjmp(here) == 0) {
        depart();
    }
}

} // namespace

Context::Context(void (*body)(void*) noexcept, void* argument)
    : body(body), argument(argument), stackSize(nextFiberStackSize()),
      stack(takeFiberStack(stackSize)) {
    ++liveFiberStacks;
}

Context::~Context() {
    MagicCall::forgetThoseIn(stack, stack + stackSize);
    --liveFiberStacks;
    giveBackFiberStack(stack, stackSize);
}

void Context::start(void* started) {
    auto& context = *static_cast<Context*>(started);
    announceArrival(nullptr, &context.outerStack, &context.outerStackSize);
    hw_stack_limit = context.stack + fiberStackMargin;
    runningStackSize = context.stackSize;
    context.body(context.argument);
    announceSwitch(nullptr, context.outerStack, context.outerStackSize);
    jumpAcrossStacks(context.outside, 1);
}

void Context::enter() noexcept {
    auto& current = *reinterpret_cast<ExceptionState*>(__cxxabiv1::__cxa_get_globals());
    const KeptStackLimit limit;
    void* saved = nullptr;
    std::swap(current, exceptions);
    announceSwitch(&saved, stack, stackSize);
    suspendAt(outside, [this] {
        if (std::exchange(hasStarted, true)) {
            jumpAcrossStacks(inside, 1);
        }
        hw_call_on_stack(this, start, stack + stackSize);
    });
    announceArrival(saved, nullptr, nullptr);
    std::swap(current, exceptions);
}

void Context::leave() noexcept {
    const KeptStackLimit limit;
    void* saved = nullptr;
    announceSwitch(&saved, outerStack, outerStackSize);
    suspendAt(inside, [this] { jumpAcrossStacks(outside, 1); });
    announceArrival(saved, &outerStack, &outerStackSize);
}

} // namespace howdah::runtime
