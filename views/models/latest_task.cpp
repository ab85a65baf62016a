// Runs tasks on a pool and drops the results of those that were overtaken.
#include "views/models/latest_task.h"

#include "views/models/crash_guard.h"

#include <QCoreApplication>
#include <QThread>
#include <algorithm>

namespace howdah::views {

/// One call of `start`. It may outlive its task.
struct LatestTask::Job {
    enum class State : uint8_t { Queued, Working, Done, Crashed };

    uint32_t number = 0;
    driver::Cancellation stop;
    std::atomic<State> state = State::Queued;
};

namespace {

QList<LatestTask*> allTasks;

} // namespace

LatestTask::LatestTask(Urgency urgency)
    : urgency(urgency), threads(std::make_unique<QThreadPool>()) {
    // A dropped task may be inside a step that cannot stop; the newest must not queue behind it.
    threads->setMaxThreadCount(8);
    queueing.setSingleShot(true);
    queueing.setInterval(1000);
    connect(&queueing, &QTimer::timeout, this, [this] {
        if (pending && jobs.back()->state == Job::State::Queued) {
            threads->setMaxThreadCount(threads->maxThreadCount() + 1);
        }
    });
    connect(&CrashGuard::instance(), &CrashGuard::crashed, this, &LatestTask::noteCrash);
    allTasks << this;
}

LatestTask::~LatestTask() {
    constexpr std::chrono::seconds patience{10};
    allTasks.removeOne(this);
    cancel();
    if (!awaitJobs(QDeadlineTimer(patience))) {
        // The pool's destructor would wait for ever, but the results on their way must go.
        QCoreApplication::removePostedEvents(threads.release());
    }
}

bool LatestTask::stopAll(std::chrono::milliseconds patience) {
    std::ranges::for_each(allTasks, &LatestTask::cancel);
    const QDeadlineTimer deadline(patience);
    return std::ranges::count_if(allTasks,
                                 [&](LatestTask* task) { return !task->awaitJobs(deadline); }) == 0;
}

bool LatestTask::awaitJobs(QDeadlineTimer deadline) {
    const auto isIn = [this](Job::State state) {
        return std::ranges::any_of(jobs, [state](const auto& job) { return job->state == state; });
    };
    threads->clear();
    while (isIn(Job::State::Working) && !deadline.hasExpired()) {
        QThread::msleep(1);
    }
    return !isIn(Job::State::Working) && !isIn(Job::State::Crashed);
}

void LatestTask::cancel() {
    if (!jobs.empty()) {
        jobs.back()->stop.cancel();
    }
    setPending(false);
}

void LatestTask::setPending(bool isPending) {
    if (urgency == Urgency::Awaited) {
        allPending += int{isPending} - int{pending};
    }
    pending = isPending;
}

void LatestTask::noteCrash(uint32_t number, const QString& cause) {
    const auto job = std::ranges::find(jobs, number, [](const auto& job) { return job->number; });
    if (job != jobs.end()) {
        (*job)->state = Job::State::Crashed;
        if (pending && *job == jobs.back()) {
            cancel();
            Q_EMIT failed(tr("The compiler crashed: %1.").arg(cause));
        }
    }
}

LatestTask::Delivery LatestTask::perform(const Task& task, const Job& job, LatestTask* owner) {
    const CrashGuard::Scope scope(job.number);
    try {
        return task(job.stop);
    } catch (const std::exception& error) {
        return [owner, cause = QString::fromUtf8(error.what())] {
            Q_EMIT owner->failed(tr("The compiler failed: %1.").arg(cause));
        };
    }
}

void LatestTask::enqueue(Task task) {
    static uint32_t lastNumber = 0;
    cancel();
    std::erase_if(jobs, [](const auto& job) { return job->state == Job::State::Done; });
    const std::shared_ptr<Job> job = jobs.emplace_back(std::make_shared<Job>(++lastNumber));
    setPending(true);
    queueing.start();
    // Only the GUI thread touches `this`, and only while the job is wanted. The pool outlives the
    // job.
    threads->start([this, job, pool = threads.get(), task = std::move(task)] {
        job->state = Job::State::Working;
        if (!job->stop.isCancelled()) {
            auto finish = [this, job, deliver = perform(task, *job, this)] {
                if (!job->stop.isCancelled()) {
                    setPending(false);
                    deliver();
                }
            };
            QMetaObject::invokeMethod(pool, std::move(finish), Qt::QueuedConnection);
        }
        job->state = Job::State::Done;
    });
}

} // namespace howdah::views
