<?php // Two chained reads of one nullable array can be concatenated in a single expression
function pair(int $n): ?array {
    return $n < 0 ? null : [["L$n", str_repeat('R', $n % 3 + 1)]];
}
$size = 0;
for ($i = 0; $i < 30; $i++) {
    $p = pair($i * $argc);
    $joined = $p[0][0] . $p[0][1];
    $size += strlen($joined);
}
echo $size, ' ', $joined, ' ', json_encode($p), "\n";
