<?php // Keys are evaluated left to right before the assigned value and the container is fetched last
function step(string $label, mixed $value): mixed { echo $label, ' '; return $value; }
$a = [];
$a[step('k1', "x$argc")][step('k2', "y$argc")] = step('value', "v$argc");
echo json_encode($a), "\n";
$i = $argc;
$b = [];
$b[$i++] = $i++;
$b[$i] = $i++;
echo json_encode($b), "\n";
function reset_all(int $n): string { $GLOBALS['a'] = ['fresh' => $n]; return "late$n"; }
$a["x$argc"]['z'] = reset_all($argc);
echo json_encode($a), "\n";
