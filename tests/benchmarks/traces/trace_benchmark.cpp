// Times the findings of traces of 1 and 10 million events, and jumps in a run of a million events.
#include "compiler/teach/narration.h"
#include "compiler/teach/record.h"
#include "compiler/teach/scene.h"

#include <fmt/core.h>
#include <random>
#include <sys/resource.h>

using namespace howdah;

namespace {

using Clock = std::chrono::steady_clock;

/// Each round makes short-lived blocks, and every tenth leaves a cycle and a cache entry behind.
const driver::Source workload{"workload.php", R"(<?php
gc_disable();
class Node { public $next; function __construct(public string $name) {} }
function step(int $i): int {
    static $cache = [];
    $node = new Node("node $i");
    $row = [$i, $node, $node->name . '!'];
    if ($i % 10 === 0) { $node->next = $node; $cache[] = $row[2]; }
    return strlen($row[2]);
}
for ($i = 0, $total = 0; $i < (int) $argv[1]; $i++) { $total += step($i); }
)"};

double millisecondsOf(Clock::duration time) {
    return std::chrono::duration<double, std::milli>(time).count();
}

void timeFindings(int rounds) {
    const auto compilation = driver::compile(workload, {.pipeline = {.optimize = false}});
    const auto start = Clock::now();
    const triage::Investigation found =
        triage::investigate(*compilation, {.optimization = backend::Optimization::O0},
                            {.arguments = {std::to_string(rounds)}}, {});
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    fmt::print("{} events, {} findings: run {:.0f} ms, build and analysis {:.0f} ms, peak {} MB\n",
               found.analysis.events, found.analysis.findings.size(),
               millisecondsOf(found.run.time),
               millisecondsOf(Clock::now() - start - found.run.time), usage.ru_maxrss / 1024);
}

void timeJumps(int rounds) {
    const teach::RecordedRun run = teach::recordRun(
        workload, {}, {.arguments = {std::to_string(rounds)}}, {.time = std::chrono::minutes(5)});
    teach::Timeline& timeline = *run.timeline;
    std::mt19937 random(1); // NOLINT(cert-msc51-cpp): the same jumps each time.
    Clock::duration slowest{};
    for (int jump = 0; jump < 40; ++jump) {
        // The first two jumps span the whole run.
        const size_t last = timeline.lastPosition();
        const size_t target = jump < 2 ? last * (1 - jump) : random() % last;
        const auto start = Clock::now();
        timeline.seek(target);
        teach::narrateStep(timeline);
        teach::sceneOf(timeline);
        slowest = std::max(slowest, Clock::now() - start);
    }
    fmt::print("{} events, {} steps{}: slowest jump with its picture and sentence {:.0f} ms\n",
               timeline.recording().events.size(), timeline.lastPosition(),
               timeline.recording().isWhole ? "" : " (cut short)", millisecondsOf(slowest));
}

} // namespace

int main() {
    timeFindings(17'000);
    timeFindings(170'000);
    timeJumps(17'000);
}
