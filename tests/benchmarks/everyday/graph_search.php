<?php
// Exercises searches of a graph and a grid, with SPL's queues and with arrays as queues and stacks.

function shortestPaths(array $edges, int $source): array
{
    $distances = [$source => 0];
    $queue = new SplPriorityQueue();
    $queue->insert([$source, 0], 0);
    while (!$queue->isEmpty()) {
        [$node, $distance] = $queue->extract();
        if ($distance > $distances[$node]) {
            continue;
        }
        foreach ($edges[$node] as $next => $weight) {
            if ($distance + $weight < ($distances[$next] ?? PHP_INT_MAX)) {
                $distances[$next] = $distance + $weight;
                $queue->insert([$next, $distance + $weight], -$distance - $weight);
            }
        }
    }
    return $distances;
}

function depths(array $edges, int $source): array
{
    $depths = [$source => 0];
    $queue = new SplQueue();
    $queue->enqueue($source);
    while (count($queue) > 0) {
        $node = $queue->dequeue();
        foreach (array_keys($edges[$node]) as $next) {
            if (!isset($depths[$next])) {
                $depths[$next] = $depths[$node] + 1;
                $queue->enqueue($next);
            }
        }
    }
    return $depths;
}

function reachable(array $edges, int $source): int
{
    $seen = [];
    $stack = [$source];
    while (!empty($stack)) {
        $node = array_pop($stack);
        if (empty($seen[$node])) {
            $seen[$node] = true;
            foreach ($edges[$node] as $next => $weight) {
                array_push($stack, $next);
            }
        }
    }
    return count($seen);
}

function flood(array $maze): int
{
    $seen = ['0:0' => true];
    $queue = [[0, 0, 0]];
    while ($queue) {
        [$x, $y, $steps] = array_shift($queue);
        foreach ([[1, 0], [0, 1], [-1, 0], [0, -1]] as [$dx, $dy]) {
            [$nx, $ny] = [$x + $dx, $y + $dy];
            if ($nx >= 0 && ($maze[$ny][$nx] ?? '#') === '.' && !isset($seen["$nx:$ny"])) {
                $seen["$nx:$ny"] = true;
                $queue[] = [$nx, $ny, $steps + 1];
            }
        }
    }
    return $steps + count($seen);
}

mt_srand(5);
$edges = $maze = [];
for ($node = 0; $node < 5000; $node++) {
    for ($i = 0; $i < 5; $i++) {
        $edges[$node][mt_rand(0, 4999)] = mt_rand(1, 100);
    }
}
for ($y = 0; $y < 70; $y++) {
    $maze[] = implode(array_map(fn($x) => $y > 0 && mt_rand(0, 4) === 0 ? '#' : '.', range(0, 69)));
}
$total = 0;
for ($source = (int) ($argv[1] ?? 100); $source > 0; $source--) {
    $total += array_sum(shortestPaths($edges, $source)) + max(depths($edges, $source));
    $total += reachable($edges, $source) + flood($maze);
}
echo "total: $total\n";
