<?php // Storing an array into itself stores a snapshot and makes no cycle
$a = ["v$argc"];
$a[] = $a;
$a[] = $a;
echo json_encode($a), "\n";
$b = ['k' => ["w$argc"]];
$b['k'][] = $b;
$b += ['self' => $b];
echo json_encode($b), "\n";
$c = ["u$argc"];
array_push($c, $c, ...$c);
echo json_encode($c), "\n";
unset($a, $b, $c);
var_dump(gc_collect_cycles());
