// Runs tasks on a pool and drops the results of those that were overtaken.
#include "views/models/latest_task.h"

namespace howdah::views {

LatestTask::LatestTask(Urgency urgency) : urgency(urgency) {
    // A dropped task may be inside a step that cannot stop; the newest must not queue behind it.
    threads.setMaxThreadCount(8);
}

LatestTask::~LatestTask() {
    cancel();
    threads.waitForDone();
}

void LatestTask::cancel() {
    current.cancel();
    setPending(false);
}

void LatestTask::setPending(bool isPending) {
    if (urgency == Urgency::Awaited) {
        allPending += int{isPending} - int{pending};
    }
    pending = isPending;
}

void LatestTask::enqueue(std::function<Delivery(const driver::Cancellation&)> task) {
    cancel();
    current = driver::Cancellation();
    setPending(true);
    threads.start([this, task = std::move(task), stop = current] {
        if (stop.isCancelled()) {
            return;
        }
        auto finish = [this, stop, deliver = task(stop)] {
            if (!stop.isCancelled()) {
                setPending(false);
                deliver();
            }
        };
        QMetaObject::invokeMethod(this, std::move(finish), Qt::QueuedConnection);
    });
}

} // namespace howdah::views
