<?php // A computed argument that the callee returns only sometimes is valid on both paths
function at_least($value, $floor) {
    if ($value < $floor) { return $floor; }
    return $value;
}
$numbers = [];
$words = [];
for ($k = 0; $k < 6; $k++) {
    $numbers[] = at_least($k * 3 - $argc, $argc + 5);
    $words[] = at_least("w$k", 'w' . ($argc + 2));
}
echo implode(',', $numbers), "\n", implode(',', $words), "\n";
