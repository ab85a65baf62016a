<?php // Repeated nested writes into an inner array of mixed types keep only the last value
$records = [[$argc, "name$argc", null, $argc / 2], $argc > 0];
$before = $records;
for ($i = 0; $i < 25; $i++) {
    $records[0][1] = str_repeat('r', $i % 4) . $i;
    $records[0][2] = [$i, "t$i"];
}
echo json_encode($records), "\n", json_encode($before), "\n";
