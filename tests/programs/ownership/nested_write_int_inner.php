<?php // A nested write replaces one slot of an all-integer inner array
$grid = [[$argc, $argc * 2, $argc * 3], "label$argc"];
$before = $grid;
for ($i = 0; $i < 3; $i++) {
    $grid[0][$i] = $grid[0][$i] * 10 + $i;
}
echo json_encode($grid), "\n", json_encode($before), "\n";
