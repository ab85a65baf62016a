<?php // A value read through a nullable array outlives the array it came from
function load(int $n): ?array {
    return $n > 0 ? [["head$n", "tail$n"]] : null;
}
$rows = load($argc);
for ($i = 0; $i < 30; $i++) {
    $kept = $rows[0][$i % 2];
}
$rows = null;
$filler = str_repeat('#', $argc + 4);
echo $kept, ' ', $filler, "\n";
