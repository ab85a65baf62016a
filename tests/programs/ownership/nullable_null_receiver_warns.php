<?php // A chained read on a null receiver warns once per level, evaluates its keys, and yields null
function find(int $n): ?array {
    return $n > 5 ? [["x$n"]] : null;
}
function key_at(int $n): int {
    echo "key $n\n";
    return $n;
}
$missing = find($argc);
var_dump($missing[key_at(0)][key_at(1)]);
