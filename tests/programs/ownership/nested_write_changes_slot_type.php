<?php // Nested writes may put a value of another type into a uniform inner array
$table = [[$argc, $argc + 1], ["p$argc", "q$argc"], $argc];
$before = $table;
$table[0][0] = "text$argc";
$table[1][1] = $argc + 0.5;
$table[1][0] = ["deep$argc"];
$table[0]["k$argc"] = null;
echo json_encode($table), "\n", json_encode($before), "\n";
