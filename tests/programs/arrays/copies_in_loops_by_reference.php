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
