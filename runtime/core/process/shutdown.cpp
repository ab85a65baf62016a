// Runs the steps at the end of a program. An error in one step skips only the rest of that step.
#include "runtime/core/process/shutdown.h"

#include "runtime/core/calls/function.h"
#include "runtime/core/memory/roots.h"
#include "runtime/core/memory/stack.h"
#include "runtime/core/objects/object.h"
#include "runtime/core/process/constants.h"
#include "runtime/core/process/diagnostics.h"
#include "runtime/core/process/lasting.h"
#include "runtime/core/process/output.h"
#include "runtime/core/process/output_buffers.h"
#include "runtime/core/process/program.h"
#include "runtime/core/process/scope.h"
#include "runtime/core/process/throwable.h"
#include "runtime/trace/report.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <vector>

namespace howdah::runtime {
namespace {

constexpr int failureStatus = 255;

struct ShutdownFunction {
    Callable function;
    std::vector<ValueHandle> arguments;
};

constinit Lasting<std::vector<ShutdownFunction>> shutdownFunctions;
constinit Lasting<std::vector<void (*)()>> exitActions;
int exitStatus = 0;
size_t stepsStarted = 0;
bool hadFatalError = false;

/// The handler is not in force while it runs, but one that it sets gets what it throws.
bool callExceptionHandler(Object* exception) {
    HandlerStack& handlers = diagnostics().exceptionHandlers;
    const Callable handler = handlers.current.target;
    if (!handler) {
        return false;
    }
    release(handlers.push(nullValue()));
    guard([&] { release(handler({objectValue(exception)})); });
    if (!handlers.current.target && hw_exception == nullptr) {
        handlers.pop();
    }
    return true;
}

/// Deals with an exception that has reached the top, and says whether the step may go on.
bool settleException() {
    bool goesOn = true;
    while (const ObjectHandle exception = adopt(takeException())) {
        if (!exception->type->isThrowable) {
            goesOn = false;
        } else if (!callExceptionHandler(exception.get())) {
            exitStatus = failureStatus;
            goesOn = false;
            guard([&] { displayUncaught(exception.get()); });
        }
    }
    return goesOn;
}

void endScript() {
    settleException();
    reportScriptEnd();
}

void runShutdownFunctions() {
    // A function may register more, which moves the list.
    for (size_t index = 0; index < shutdownFunctions->size(); ++index) {
        const ShutdownFunction& entry = (*shutdownFunctions)[index];
        const Callable function = entry.function;
        std::vector<Value> arguments(entry.arguments.size());
        std::ranges::transform(entry.arguments, arguments.begin(), &ValueHandle::get);
        guard([&] { release(function(arguments)); });
        if (!settleException()) {
            return;
        }
    }
}

/// PHP first unsets, last to first, each global that holds the only count of an object.
bool destroySoleGlobals() {
    for (bool destroyedAny = true; std::exchange(destroyedAny, false);) {
        for (size_t index = globalScope().variables().size(); index-- > 0;) {
            Value& global = *globalScope().variables()[index].slot;
            if (global.tag != Tag::Object || global.block->count != 1) {
                continue;
            }
            destroyedAny = true;
            replace(global, undefinedValue());
            if (!settleException()) {
                return false;
            }
        }
    }
    return true;
}

void runDestructors() {
    for (bool goesOn = destroySoleGlobals(); goesOn;) {
        runAllDestructors();
        goesOn = hw_exception != nullptr && settleException();
    }
    cancelAllDestructors();
}

void flushOutputBuffers() {
    while (!outputBuffers().empty()) {
        guard([] { drainOutputBuffer(output_flag::last); });
        settleException();
    }
}

/// Gives up every count that is held from outside the heap, so that what stays is a leak.
void releaseRoots() {
    shutdownFunctions->clear();
    for (const abi::NamedSlot& global : globalScope().variables()) {
        replace(*global.slot, undefinedValue());
    }
    globalScope().clear();
    diagnostics().errorHandlers = {};
    diagnostics().exceptionHandlers = {};
    releaseStaticData();
    releaseConstants();
}

void releaseEverything() {
    collectorStatus.isStopped = true;
    // Without heap debugging nothing can tell, and the system takes the memory back faster.
    if (heapIsWatched && !hadFatalError) {
        cancelAllDestructors();
        releaseRoots();
    }
    while (!exitActions->empty()) {
        const auto action = exitActions->back();
        exitActions->pop_back();
        guard(action);
    }
    adopt(takeException()).reset();
}

void reportHeap() {
    using Ending = abi::HeapReport::Ending;
    if (heapIsWatched) {
        finishHeapDebugging(hadFatalError ? Ending::FatalError : Ending::Finished);
    }
}

} // namespace

void setExitStatus(int status) {
    exitStatus = status;
}

void addShutdownFunction(Callable function, std::span<const Value> arguments) {
    ShutdownFunction entry = {std::move(function), {}};
    for (const Value argument : arguments) {
        entry.arguments.push_back(share(argument));
    }
    shutdownFunctions->push_back(std::move(entry));
}

void releaseAtExit(void (*action)()) {
    if (std::ranges::find(*exitActions, action) == exitActions->end()) {
        exitActions->push_back(action);
    }
}

int finishProgram() noexcept {
    constexpr std::array steps = {endScript,          runShutdownFunctions, runDestructors,
                                  flushOutputBuffers, releaseEverything,    reportHeap};
    hw_frame = nullptr;
    while (stepsStarted < steps.size()) {
        steps[stepsStarted++]();
    }
    flushStandardOutput();
    return exitStatus;
}

void endAfterFatalError() noexcept {
    exitStatus = failureStatus;
    hadFatalError = true;
    hw_exception = nullptr;
    // An operation stopped halfway, so the heap is not safe to walk: not for the collector, and not
    // for the report at the script's end.
    collectorStatus.isStopped = true;
    stepsStarted = std::max<size_t>(stepsStarted, 1);
    cancelAllDestructors();
    const auto finish = [](void* /*nothing*/) noexcept {
        std::_Exit(finishProgram());
    };
    std::ignore = runOnNewStack(spareStackSize, finish, nullptr);
    hw_stack_limit = nullptr;
    std::_Exit(finishProgram());
}

} // namespace howdah::runtime
