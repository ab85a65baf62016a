<?php // A three-level write reaches the leaf when every level holds mixed types
$tree = [[["leaf$argc", $argc], "mid$argc"], $argc];
$before = $tree;
for ($i = 0; $i < 10; $i++) {
    $tree[0][0][0] = "round$i";
}
echo json_encode($tree), "\n", json_encode($before), "\n";
