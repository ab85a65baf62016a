<?php // A nested write replaces one slot of an all-string inner array and leaves an earlier copy alone
$shelf = [];
for ($i = 0; $i < 3; $i++) {
    $shelf[] = ["bin$i", str_repeat('o', $i + $argc)];
}
$shelf[] = $argc + 40;
$before = $shelf;
$shelf[1][1] = str_repeat('N', $argc + 3);
echo $shelf[1][1], "\n";
echo json_encode($shelf), "\n", json_encode($before), "\n";
