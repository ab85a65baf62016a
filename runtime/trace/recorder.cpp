// Buffers trace events, and defines the hooks that traced code calls.
#include "runtime/trace/recorder.h"

#include "runtime/abi/entry/tracing.h"
#include "runtime/core/calls/function.h"
#include "runtime/core/memory/heap.h"
#include "runtime/core/memory/roots.h"
#include "runtime/core/process/descriptor.h"
#include "runtime/core/process/lasting.h"
#include "runtime/trace/ledger.h"
#include "runtime/trace/sink.h"
#include "runtime/trace/steps.h"

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>
#include <vector>

namespace howdah::runtime {

bool heapIsTraced = false;

namespace {

using abi::TraceEvent;
using abi::TraceKind;

/// A program that spins still writes what it has, so that killing it loses little.
constexpr uint64_t stepsBetweenFlushes = 1U << 22;

int traceDescriptor = -1;
uint64_t eventsAllowed = UINT64_MAX;
std::array<TraceEvent, 4096> waitingEvents;
size_t waitingCount = 0;

constinit Lasting<std::vector<uint32_t>> executions; ///< By instruction, since they were written.
uint64_t stepCount = 0;
uint64_t heapChanges = 0;
uint64_t nextUsageSample = 0;

void flushEvents() {
    const size_t count = std::min<uint64_t>(std::exchange(waitingCount, 0), eventsAllowed);
    const std::string_view bytes(reinterpret_cast<const char*>(waitingEvents.data()),
                                 count * sizeof(TraceEvent));
    eventsAllowed -= count;
    if (!writeAll(traceDescriptor, bytes) || eventsAllowed == 0) {
        heapIsTraced = false;
        stepsAreRecorded = false;
        eventsAllowed = 0;
    }
}

void pushEvent(TraceKind kind, uint64_t details, uint64_t address, uint32_t instruction,
               uint64_t number) {
    const auto capped = static_cast<uint32_t>(std::min<uint64_t>(number, UINT32_MAX));
    waitingEvents[waitingCount++] = {kind, details, address, instruction, capped};
    if (waitingCount == waitingEvents.size()) {
        flushEvents();
    }
}

void pushBlockEvent(TraceKind kind, Tag tag, const Header* block, uint64_t number) {
    if (stepsAreRecorded) {
        recordStepEvent(kind, block, number);
    }
    const bool inBuiltin = hw_frame != nullptr && isBuiltin(hw_frame->function);
    const uint64_t details = static_cast<uint64_t>(tag) | (inBuiltin ? TraceEvent::inBuiltin : 0) |
                             (collectorStatus.isFreeingGarbage ? TraceEvent::inCollector : 0);
    pushEvent(kind, details, reinterpret_cast<uintptr_t>(block), currentHeapSite().instruction,
              number);
}

void pushUsage() {
    pushEvent(TraceKind::Usage, 0, ledgerBytesInUse(), 0, ledgerTotals().liveBlocks);
}

/// Every change is sampled at first, and ever fewer as the run goes on.
void sampleUsage() {
    if (++heapChanges >= nextUsageSample) {
        nextUsageSample = heapChanges + 1 + heapChanges / 512;
        pushUsage();
    }
}

void pushExecutions() {
    for (uint32_t instruction = 0; instruction < executions->size(); ++instruction) {
        if (const uint32_t count = std::exchange((*executions)[instruction], 0)) {
            pushEvent(TraceKind::Executions, 0, 0, instruction, count);
        }
    }
}

void flushAndDie(int signal) {
    pushExecutions();
    flushEvents();
    raise(signal);
}

void flushOnFatalSignals() {
    static std::array<char, 64 << 10> signalStack;
    const stack_t stack = {.ss_sp = signalStack.data(), .ss_size = signalStack.size()};
    sigaltstack(&stack, nullptr);
    struct sigaction action = {};
    action.sa_handler = flushAndDie;
    action.sa_flags = static_cast<int>(SA_ONSTACK | SA_RESETHAND);
    for (const int signal : {SIGSEGV, SIGBUS, SIGILL, SIGABRT, SIGTERM, SIGXCPU}) {
        sigaction(signal, &action, nullptr);
    }
}

void traceWrite(const Header* container) {
    traceBlock(TraceKind::Write, container, kindOf(container) == Tag::Array ? container->extra : 0);
}

void traceOperand(TraceKind kind, Header* block, int64_t index) {
    if (block != nullptr) {
        requireLive(block);
        traceBlock(kind, block, index);
    }
}

void traceResult(Header* block, const uint32_t* instruction) {
    hw_frame->instruction = *instruction;
    traceOperand(TraceKind::Produce, block, 0);
}

} // namespace

void startTrace() {
    traceDescriptor = openSink(abi::traceVariable);
    const abi::TraceHeader header;
    heapIsTraced =
        traceDescriptor >= 0 &&
        writeAll(traceDescriptor, {reinterpret_cast<const char*>(&header), sizeof header});
    if (!heapIsTraced) {
        return;
    }
    if (const char* limit = std::getenv(abi::traceLimitVariable)) {
        const uint64_t bytes = std::max<uint64_t>(std::strtoull(limit, nullptr, 10), sizeof header);
        eventsAllowed = (bytes - sizeof header) / sizeof(TraceEvent);
    }
    flushOnFatalSignals();
    startSteps();
}

void recordEvent(TraceKind kind, const Header* block, uint64_t number) noexcept {
    pushBlockEvent(kind, kindOf(block), block, number);
    if (kind == TraceKind::Free) {
        sampleUsage();
    }
}

void recordAllocation(const Header* block, uint64_t size) noexcept {
    pushBlockEvent(TraceKind::Allocate, Tag::Undefined, block, size);
    sampleUsage();
}

void recordSplit(const Header* original, const Header* copy) noexcept {
    if (!isImmortal(original)) {
        traceBlock(TraceKind::Split, original);
        traceBlock(TraceKind::Copy, copy);
    }
}

void recordStore(const Header* holder, const Header* stored) noexcept {
    traceWrite(holder);
    traceBlock(TraceKind::Store, stored);
}

void traceScriptEnd() {
    if (stepsAreRecorded) {
        recordShutdownStep();
    }
    pushUsage();
    pushEvent(TraceKind::ScriptEnd, 0, 0, 0, 0);
}

void finishTrace() {
    if (heapIsTraced) {
        pushExecutions();
        pushUsage();
        pushEvent(TraceKind::End, 0, 0, 0, 0);
        flushEvents();
        heapIsTraced = false;
    }
}

extern "C" {

void hw_trace_step(const uint32_t* cell) {
    const uint32_t instruction = *cell;
    hw_frame->instruction = instruction;
    if (!heapIsTraced) {
        return;
    }
    if (stepsAreRecorded) {
        recordStep(instruction);
    }
    if (instruction >= executions->size()) {
        executions->resize(instruction + 1);
    }
    ++(*executions)[instruction];
    if (++stepCount % stepsBetweenFlushes == 0) {
        pushExecutions();
        flushEvents();
    }
}

void hw_trace_step_borrow(Value operand, const uint32_t* instruction) {
    abi::hw_trace_step(instruction);
    abi::hw_trace_borrow(operand);
}

void hw_trace_step_consume(Value operand, const uint32_t* instruction) {
    abi::hw_trace_step(instruction);
    abi::hw_trace_consume(operand, 0);
}

void hw_trace_write(Value container) {
    if (isCounted(container)) {
        requireLive(container.block);
        traceWrite(container.block);
    }
}

void hw_trace_write_place(Place container) {
    if (container.slot != nullptr) {
        hw_trace_write(*dereference(container.slot));
    }
}

void hw_trace_borrow(Value operand) {
    if (isCounted(operand)) {
        requireLive(operand.block);
        if (stepsAreRecorded) {
            noteStepOperand(operand.block);
        }
    }
}

void hw_trace_consume(Value operand, int64_t index) {
    // A freed block is not refused here: a release of it should be told as a double release.
    if (isCounted(operand)) {
        traceBlock(TraceKind::Consume, operand.block, index);
    }
}

void hw_trace_consume_place(Place operand, int64_t index) {
    traceOperand(TraceKind::Consume, operand.owner, index);
}

void hw_trace_produce(Value result, const uint32_t* instruction) {
    traceResult(isCounted(result) ? result.block : nullptr, instruction);
}

void hw_trace_produce_place(Place result, const uint32_t* instruction) {
    traceResult(result.owner, instruction);
}
}

} // namespace howdah::runtime
