<?php // A by-reference foreach sees appended elements and skips removed ones
$queue = ["a$argc", "b$argc", "c$argc"];
$visited = [];
foreach ($queue as $i => &$job) {
    if ($i === 0) { unset($queue[1]); }
    if ($i < 10) { $queue[] = "n$i"; }
    $visited[] = $job;
    $job = strtoupper($job);
}
unset($job);
echo implode(',', $visited), "\n", implode(',', $queue), "\n";
