<?php // Integer casts of mixed elements can be summed in a loop
$rows = [];
for ($n = 0; $n < 20; $n++) {
    $rows[] = ["row$n", match ($n % 4) { 0 => "$n", 1 => $n + 0.5, 2 => "{$n}kg", 3 => $n * $argc }];
}
$total = 0;
foreach ($rows as $row) {
    $total += (int) $row[1];
}
var_dump($total, $rows[2][1]);
