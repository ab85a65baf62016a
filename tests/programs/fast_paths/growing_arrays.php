<?php
// First writes to empty and missing arrays, and hashes whose keys are literals only in part.

function show($value)
{
    echo json_encode($value), "\n";
}

for ($round = 0; $round < 2; $round++) {
    $made = "key$round";
    $record = ['a' => 1, 'b' => [$made]];
    $copy = $record;
    $copy[$made] = 2;
    $second = $copy;
    unset($second[$made], $second['a']);
    $second["other$round"] = 3;
    unset($copy);
    show([$record, $second, $record + $second, $second + [5 => 1, 'x' => 2, 'y' => 3, 'z' => 4, 'w' => 5]]);

    $groups = null;
    foreach (['x', '12', 12, '012', -3, $made, 'x', '-3'] as $index => $key) {
        $groups[$key][] = $index;
        $groups['nested'][$key]['last'] = $index;
    }
    $groups[] = 'next';
    show($groups);

    $table = [];
    foreach ([7, PHP_INT_MAX, '7', $made, 'literal', -1] as $key) {
        $table[$key] = ($table[$key] ?? 0) + 1;
    }
    show($table);
    show([array_keys($table), array_values($table), array_reverse(array_values($table))]);

    $value = 'shared';
    $rows = [['id' => 1, 5 => 'a'], ['x' => 0, 'id' => &$value], [], 'text', (object) ['id' => 4], ['id' => null]];
    show([array_column($rows, 'id'), array_column($rows, '5'), array_column([[1, 2], [3]], 1)]);
    show([array_unique([1, '1', 1.0, true, 'a', 'A', 'a']), array_diff([1, 2, '3'], [], ['2', 3]), array_diff([1, 2])]);
    show([array_map(fn($a, $b) => "$a$b", [1, &$value], ['x', 'y']), array_map('max', [1, 5], [2, 3]), array_map('max', [], [])]);
}

$heap = new SplMinHeap();
foreach ([[2, 1], [1, 9], [0, 0, 0], [1, 2], [1.5, 0], [3], []] as $tuple) {
    $heap->insert($tuple);
}
show(iterator_to_array($heap, false));
