<?php // A by-value foreach walks the original elements while the array is changed or dropped
$queue = ["a$argc", "b$argc", "c$argc"];
foreach ($queue as $i => $job) {
    if ($i === 0) { $queue[] = "d$argc"; $queue[1] = 'replaced'; unset($queue[2]); }
    if ($i === 1) { echo json_encode($queue), ' '; $queue = null; }
    echo $job, "\n";
}
var_dump($queue);
