<?php
// Which argument max() picks when some cannot be ordered.
$values = [5, PHP_INT_MAX, 9007199254740993, 1.5, NAN, '7', ['a' => 1], ['b' => 1]];
foreach ($values as $left) {
    foreach ($values as $right) {
        echo json_encode([max($left, $right), max($left, $right, 1)], JSON_PARTIAL_OUTPUT_ON_ERROR);
    }
    echo "\n";
}
