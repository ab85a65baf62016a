// Background work of which only the newest result matters.
#pragma once

#include "compiler/driver/cancellation.h"

#include <QObject>
#include <QThreadPool>
#include <functional>
#include <memory>

namespace howdah::views {

/// Starting a task drops the one before it. Declare this after the members that a task's `deliver`
/// uses: its destructor waits for the threads, and delivers nothing.
class LatestTask : public QObject {
public:
    enum class Urgency : uint8_t { Awaited, Speculative };

    explicit LatestTask(Urgency urgency = Urgency::Awaited);
    ~LatestTask() override;

    /// Calls `work(cancellation)` on another thread, then `deliver(result)` on this one.
    template <typename Work, typename Deliver>
    void start(Work work, Deliver deliver) {
        enqueue([work = std::move(work),
                 deliver = std::move(deliver)](const driver::Cancellation& stop) {
            auto result = std::make_shared<decltype(work(stop))>(work(stop));
            return Delivery([deliver, result] { deliver(std::move(*result)); });
        });
    }

    void cancel();
    bool isPending() const { return pending; }
    /// How many awaited tasks in the program have a result still to deliver. For the GUI thread
    /// only.
    static int pendingCount() { return allPending; }

private:
    using Delivery = std::function<void()>;

    void enqueue(std::function<Delivery(const driver::Cancellation&)> task);

    void setPending(bool isPending);

    static inline int allPending = 0;

    Urgency urgency;
    QThreadPool threads;
    driver::Cancellation current;
    bool pending = false;
};

/// Shares a large value whose last owner may be the GUI thread, which must not stall to free it.
template <typename T>
std::shared_ptr<const T> shareLarge(T value) {
    return {new T(std::move(value)), [](const T* dead) {
                QThreadPool::globalInstance()->start([dead] { delete dead; });
            }};
}

} // namespace howdah::views
