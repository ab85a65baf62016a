// The functions that run after every so many statements under `declare(ticks)`.
#include "runtime/abi/entry/process.h"
#include "runtime/core/calls/callable.h"
#include "runtime/core/process/program.h"
#include "runtime/library/builtin.h"

#include <algorithm>
#include <list>
#include <vector>

namespace howdah::runtime {
namespace {

struct TickFunction {
    Callable function;
    std::vector<ValueHandle> arguments;
    bool isRunning = false;
};

/// A list, since one that runs may register or unregister others.
std::list<TickFunction>& tickFunctions() {
    static auto* const functions = new std::list<TickFunction>;
    return *functions;
}

int64_t statementsSinceTick = 0;

void runTickFunction(TickFunction& entry) {
    std::vector<Value> arguments(entry.arguments.size());
    std::ranges::transform(entry.arguments, arguments.begin(), &ValueHandle::get);
    entry.isRunning = true;
    const Deferred finish([&entry] { entry.isRunning = false; });
    release(entry.function(arguments));
}

} // namespace

extern "C" void hw_tick(int64_t interval) {
    if (++statementsSinceTick < interval) {
        return;
    }
    statementsSinceTick = 0;
    guard([] {
        for (TickFunction& entry : tickFunctions()) {
            if (!entry.isRunning) {
                runTickFunction(entry);
            }
        }
    });
}

HOWDAH_FUNCTION(register_tick_function, "(callable $callback, mixed ...$args): bool") {
    TickFunction entry{.function = Callable(arguments[0])};
    for (const Value argument : arguments.rest()) {
        entry.arguments.push_back(share(argument));
    }
    tickFunctions().push_back(std::move(entry));
    releaseAtExit([] { tickFunctions().clear(); });
    return true;
}

HOWDAH_FUNCTION(unregister_tick_function, "(callable $callback): void") {
    const auto found =
        std::ranges::find(tickFunctions(), Callable(arguments[0]), &TickFunction::function);
    if (found == tickFunctions().end()) {
        return {};
    }
    if (found->isRunning) {
        throwError("Registered tick function cannot be unregistered while it is being executed");
    }
    // A destructor that runs now finds the list whole.
    std::list<TickFunction> removed;
    removed.splice(removed.end(), tickFunctions(), found);
    return {};
}

} // namespace howdah::runtime
