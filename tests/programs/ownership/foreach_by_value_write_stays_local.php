<?php // Writing to the by-value foreach variable does not change the array
$rows = [];
for ($n = 0; $n < 3; $n++) {
    $rows[] = [$n, "cell$n"];
}
foreach ($rows as $row) {
    $row[1] .= '~';
    $row[] = $argc;
}
echo json_encode($rows), "\n", json_encode($row), "\n";
