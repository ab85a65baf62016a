// Background work of which only the newest result matters.
#pragma once

#include "compiler/driver/cancellation.h"

#include <QDeadlineTimer>
#include <QObject>
#include <QThreadPool>
#include <QTimer>
#include <chrono>
#include <functional>
#include <memory>
#include <vector>

namespace howdah::views {

/// Starting a task drops the one before it. Declare this after the members that a task's `deliver`
/// uses: its destructor waits for the threads, unless they crashed or hang, and delivers nothing.
class LatestTask : public QObject {
    Q_OBJECT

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
    /// Cancels every task in the program. False if a thread is left that crashed or does not stop.
    static bool stopAll(std::chrono::milliseconds patience);

Q_SIGNALS:
    /// The newest work crashed or threw, so there is nothing to deliver.
    void failed(const QString& sentence);

private:
    struct Job;
    using Delivery = std::function<void()>;
    using Task = std::function<Delivery(const driver::Cancellation&)>;

    static Delivery perform(const Task& task, const Job& job, LatestTask* owner);
    void enqueue(Task task);
    void setPending(bool isPending);
    void noteCrash(uint32_t number, const QString& cause);
    /// Whether all have ended.
    bool awaitJobs(QDeadlineTimer deadline);

    static inline int allPending = 0;

    Urgency urgency;
    std::unique_ptr<QThreadPool> threads;
    std::vector<std::shared_ptr<Job>> jobs; ///< The newest is last.
    QTimer queueing;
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
