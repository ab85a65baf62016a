<?php
// The array functions, on lists, hashes and awkward arguments.
function show(callable $action): void
{
    try {
        echo json_encode($action(), JSON_PRESERVE_ZERO_FRACTION), "\n";
    } catch (Error $error) {
        echo get_class($error), ': ', $error->getMessage(), "\n";
    }
}

$hash = ['b' => 2, 7 => 'seven', 'A' => null, 3 => '2', 'c' => [1, [2]]];
show(fn() => [count($hash), count($hash, COUNT_RECURSIVE), array_is_list($hash)]);
show(fn() => [array_keys($hash, 2), array_keys($hash, 2, true), array_search('2', $hash, true)]);
show(fn() => [array_key_first($hash), array_last($hash), array_first([]), key_exists('A', $hash)]);
show(fn() => [array_slice($hash, 1, -1), array_slice($hash, -2, 9, true), array_values($hash)]);
show(fn() => [array_reverse($hash), array_chunk($hash, 2, true), array_pad($hash, -7, 0)]);
show(fn() => [array_flip($hash), array_count_values([1, '1', 'a']), array_change_key_case($hash)]);
show(fn() => [array_fill(-2, 3, 'x'), array_combine([1.5, true], ['a', 'b'])]);
show(fn() => array_combine([1], []));
show(fn() => array_column([['id' => 4, 'n' => 'x'], (object) ['n' => 'y'], 5], 'n', 'id'));
show(fn() => [array_merge($hash, [9, 'b' => 0]), array_replace([1, 2], [1 => 'x', 3 => 'y'])]);
show(fn() => array_merge_recursive($hash, ['b' => 3, 'A' => ['x' => 1], 'c' => 'last']));
show(fn() => array_replace_recursive($hash, ['c' => [1 => [1 => 3]]]));
show(fn() => [array_sum([1, '2.5', true]), array_sum([PHP_INT_MAX, 1]), array_product([2, [3]])]);
show(fn() => [min([3, '1', 1]), max('a', 0, 'b'), max(1, 2.5), min(1, 1.0)]);
show(fn() => max([]));
show(fn() => [range(5, 1, 2), range(0, 1, 0.25), range('a', 'e', 2), range('1', '3'), range('a', 1)]);
show(fn() => range(1, 2, 5));
show(fn() => [array_map(null, [1, 2], ['a']), array_map(fn($v) => $v * 2, ['k' => 4])]);
show(fn() => [array_filter([0, 1, '', 'a']), array_filter($hash, 'is_int', ARRAY_FILTER_USE_KEY)]);
show(fn() => array_reduce([1, 2, 3], fn($carry, $item) => "$carry+$item", '0'));
show(fn() => [array_find($hash, fn($v, $k) => is_int($k)), array_all([], fn() => false)]);
show(fn() => [array_unique([4, '4', 3, 4.0]), array_unique([[1], [1], 2], SORT_REGULAR)]);

$left = ['a' => 'x', 'B' => 'y', 'z', 'c' => 'Y', 'x'];
$right = ['A' => 'X', 'B' => 'y', 'x', 'c' => 'y'];
foreach (['diff', 'intersect'] as $operation) {
    foreach (['%s', '%s_key', '%s_assoc'] as $form) {
        show(fn() => sprintf("array_$form", $operation)($left, $right));
    }
    foreach (['u%s', '%s_ukey', 'u%s_assoc', '%s_uassoc'] as $form) {
        $function = sprintf("array_$form", $operation);
        show(fn() => $function($left, $right, 'strcasecmp'));
        show(fn() => $function($left, $right, $left, fn($a, $b) => $a === $b ? 0 : 1));
    }
    show(fn() => "array_u{$operation}_uassoc"($left, $right, 'strcasecmp', 'strcasecmp'));
}

$tree = ['a' => 1, 'inner' => [2, 3]];
array_walk_recursive($tree, function (&$leaf, $key, $suffix) { $leaf = "$key$leaf$suffix"; }, '!');
show(fn() => $tree);
show(function () {
    $kept = 1;
    $source = ['kept' => 2, 'added' => 3, 4 => 5];
    $count = extract($source, EXTR_PREFIX_SAME | EXTR_REFS, 'other');
    $added++;
    return [$count, $source, compact('kept', ['other_kept', 'added'])];
});
