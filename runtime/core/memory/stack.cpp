// Maps stacks and switches to them.
#include "runtime/core/memory/stack.h"

#include "runtime/abi/frame.h"
#include "runtime/abi/sanitizer.h"

#include <sys/mman.h>
#include <utility>

#ifdef HOWDAH_ADDRESS_SANITIZER
#include <sanitizer/common_interface_defs.h>
#endif

extern "C" {
char* hw_stack_limit = nullptr;
}

// The frame pointer links the two stacks, so that a debugger can walk across.
#if defined(__x86_64__)
asm(R"(
    .pushsection .text
    .globl hw_call_on_stack
    .type hw_call_on_stack, @function
hw_call_on_stack:
    .cfi_startproc
    push %rbp
    .cfi_def_cfa_offset 16
    .cfi_offset %rbp, -16
    mov %rsp, %rbp
    .cfi_def_cfa_register %rbp
    mov %rdx, %rsp
    call *%rsi
    leave
    .cfi_def_cfa %rsp, 8
    ret
    .cfi_endproc
    .popsection
)");
#elif defined(__aarch64__)
asm(R"(
    .pushsection .text
    .globl hw_call_on_stack
    .type hw_call_on_stack, %function
hw_call_on_stack:
    stp x29, x30, [sp, #-16]!
    mov x29, sp
    mov sp, x2
    blr x1
    mov sp, x29
    ldp x29, x30, [sp], #16
    ret
    .popsection
)");
#else
#error "The runtime can switch stacks only on x86-64 and AArch64."
#endif

namespace howdah::runtime {
namespace {

/// Below `hw_stack_limit`: room for the runtime's own frames and for reporting the overflow.
constexpr size_t stackMargin = size_t{1} << 20;
constexpr size_t guardSize = size_t{64} << 10;
/// Ends a recursion that runs through destructors, which would else get stack after stack.
constexpr size_t largestStackTotal = size_t{abi::isSanitized ? 4 : 1} << 30;

size_t stackTotal = 0;
/// One spare stack is kept, as an array at the edge of a stack asks for one for each element.
char* keptStack = nullptr;

char* takeStack(size_t size) {
    if (size == spareStackSize && keptStack != nullptr) {
        return std::exchange(keptStack, nullptr);
    }
    void* memory = mmap(nullptr, size, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    if (memory == MAP_FAILED) {
        return nullptr;
    }
    mprotect(memory, guardSize, PROT_NONE);
    return static_cast<char*>(memory);
}

void giveBackStack(char* stack, size_t size) {
    if (size == spareStackSize && keptStack == nullptr) {
        keptStack = stack;
    } else {
        munmap(stack, size);
    }
}

#ifdef HOWDAH_ADDRESS_SANITIZER
void switchStack(char* stack, size_t size, void (*body)(void*), void* argument) {
    std::pair call(body, argument);
    const auto enter = [](void* pending) {
        const void* outerStack = nullptr;
        size_t outerSize = 0;
        __sanitizer_finish_switch_fiber(nullptr, &outerStack, &outerSize);
        const auto [function, operand] = *static_cast<decltype(call)*>(pending);
        function(operand);
        __sanitizer_start_switch_fiber(nullptr, outerStack, outerSize);
    };
    void* fakeStack = nullptr;
    __sanitizer_start_switch_fiber(&fakeStack, stack, size);
    hw_call_on_stack(&call, enter, stack + size);
    __sanitizer_finish_switch_fiber(fakeStack, nullptr, nullptr);
}
#else
void switchStack(char* stack, size_t size, void (*body)(void*), void* argument) {
    hw_call_on_stack(argument, body, stack + size);
}
#endif

} // namespace

size_t runningStackSize = scriptStackSize;

bool runOnNewStack(size_t size, void (*body)(void*) noexcept, void* argument) noexcept {
    char* stack = stackTotal + size <= largestStackTotal ? takeStack(size) : nullptr;
    if (stack == nullptr) {
        return false;
    }
    stackTotal += size;
    char* outerLimit = std::exchange(hw_stack_limit, stack + stackMargin);
    const size_t outerSize = std::exchange(runningStackSize, size);
    switchStack(stack, size, body, argument);
    runningStackSize = outerSize;
    hw_stack_limit = outerLimit;
    stackTotal -= size;
    giveBackStack(stack, size);
    return true;
}

} // namespace howdah::runtime
