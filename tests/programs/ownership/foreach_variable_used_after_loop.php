<?php // The foreach variable keeps the last row after the loop and after the array is gone
$rows = [];
for ($n = 0; $n < 3; $n++) {
    $rows[] = ["k$n", str_repeat('v', $n + $argc)];
}
foreach ($rows as $row) {
    echo $row[0] . ' ';
}
$row[1] .= '!';
echo $rows[2][1] . "\n";
unset($rows);
echo $row[0] . '=' . $row[1] . "\n";
