// Starts threads that each take the next index until none is left.
#include "compiler/driver/parallel.h"

#include "compiler/driver/large_stack.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <sched.h>
#include <system_error>
#include <vector>

namespace howdah::driver {
namespace {

/// Unlike `std::thread::hardware_concurrency`, this heeds `taskset` and a container's CPU set.
unsigned usableCores() {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof(cores), &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

} // namespace

void runInParallel(size_t count, unsigned threads, const std::function<void(size_t)>& work) {
    std::atomic<size_t> next = 0;
    const auto drain = [&] {
        for (size_t index = next++; index < count; index = next++) {
            work(index);
        }
    };
    const auto help = [&drain] {
        bool hasStarted = false;
        try {
            runOnLargeStack([&] {
                hasStarted = true;
                drain();
            });
        } catch (const std::system_error&) {
            if (hasStarted) {
                throw;
            }
        }
    };

    // If the system has no thread or stack to spare, the threads that did start do all the work.
    std::vector<std::future<void>> helpers;
    const size_t wanted = std::min<size_t>(count, threads != 0 ? threads : usableCores());
    while (helpers.size() + 1 < wanted) {
        helpers.push_back(std::async(std::launch::async | std::launch::deferred, help));
    }
    drain();
    for (std::future<void>& helper : helpers) {
        helper.get();
    }
}

} // namespace howdah::driver
