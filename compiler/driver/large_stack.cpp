// Starts the thread with pthreads, since std::thread cannot be given a stack size.
#include "compiler/driver/large_stack.h"

#include "compiler/driver/signal_stack.h"

#include <future>
#include <pthread.h>
#include <system_error>

namespace howdah::driver {

void runOnLargeStack(const std::function<void()>& work) {
    constexpr size_t stackBytes = size_t{512} << 20;
    std::packaged_task<void()> task(work);
    const auto start = [](void* argument) -> void* {
        const SignalStack signalStack;
        (*static_cast<std::packaged_task<void()>*>(argument))();
        return nullptr;
    };

    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, stackBytes);
    pthread_attr_setguardsize(&attributes, size_t{1} << 20); // So that no frame steps over it.
    pthread_t thread{};
    const int error = pthread_create(&thread, &attributes, start, &task);
    pthread_attr_destroy(&attributes);
    if (error != 0) {
        throw std::system_error(error, std::generic_category(),
                                "Cannot reserve the compiler's 512 MB stack");
    }
    pthread_join(thread, nullptr);
    task.get_future().get();
}

} // namespace howdah::driver
