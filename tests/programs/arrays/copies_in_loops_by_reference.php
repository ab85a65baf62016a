<?php
// A loop by reference separates its array once. A copy made in the body shares the later writes,
// until something else separates the two.

$bodies = [
    function (&$list, &$copy, $key) { if ($key === 0) { $copy = $list; } },
    function (&$list, &$copy, $key) { if ($key === 0) { $copy = $list; } elseif ($key === 1) { $list[] = 7; } },
    function (&$list, &$copy, $key) { if ($key === 0) { $copy = $list; $copy[] = 1; $list = $copy; } },
    function (&$list, &$copy, $key) { if ($key === 0) { $list[] = 1; $copy = $list; } },
    function (&$list, &$copy, $key) { if ($copy === null) { $list = $copy = range(5, 7); } },
];
foreach ($bodies as $body) {
    $list = [1, 2, 3, 4];
    $before = $list;
    $copy = null;
    foreach ($list as $key => &$value) {
        $value *= 10;
        $body($list, $copy, $key);
    }
    unset($value);
    echo json_encode([$before, $list, $copy]), "\n";
}

// A copy that replaces the array later is walked from where the loop stood when it was made.
$list = [1, 2, 3, 4];
$copy = null;
foreach ($list as $key => &$value) {
    echo $value;
    if ($copy === null) {
        $copy = $list;
        $copy[] = 5;
    } elseif ($key === 2 && count($list) === 4) {
        $list = $copy;
    }
}
unset($value);
echo "\n";

// array_shift does not move a loop that stands in a gap or at the end of a list.
$gapped = [1];
$gapped[2] = 2;
$gapped[3] = 3;
$gapped[5] = 4;
foreach ([[1, 2, 3], [1], $gapped, ['a' => 1, 'b' => 2, 'c' => 3]] as $start) {
    for ($when = 0; $when < 4; ++$when) {
        $queue = $start;
        $step = 0;
        foreach ($queue as &$value) {
            echo $value;
            if ($step++ === $when) {
                array_shift($queue);
                array_push($queue, 7, 8);
            }
        }
        unset($value);
        echo ' ';
    }
    echo "\n";
}
