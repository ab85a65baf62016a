// A flag with which one thread asks work on another to stop.
#pragma once

#include <atomic>
#include <memory>

namespace howdah::driver {

/// Copies share the flag.
class Cancellation {
public:
    void cancel() const { flag->store(true); }
    bool isCancelled() const { return flag->load(); }

private:
    std::shared_ptr<std::atomic<bool>> flag = std::make_shared<std::atomic<bool>>(false);
};

} // namespace howdah::driver
