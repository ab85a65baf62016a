<?php // A foreach body copies one element of each row into a local that outlives the rows
$rows = [];
for ($n = 0; $n < 5; $n++) {
    $rows[] = [$n, str_repeat('e', $n + $argc)];
}
foreach ($rows as $row) {
    $picked = $row[1];
}
unset($rows, $row);
echo $picked, "\n";
