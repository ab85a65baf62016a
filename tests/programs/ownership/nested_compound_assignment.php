<?php // Compound operators on a nested element update the parent array and not its copy
$stats = [["log$argc", $argc, null], $argc];
$before = $stats;
for ($i = 0; $i < 4; $i++) {
    $stats[0][0] .= "-$i";
    $stats[0][1] += $i;
    $stats[0][1]++;
    $stats[0][2] ??= "set$i";
}
echo json_encode($stats), "\n", json_encode($before), "\n";
