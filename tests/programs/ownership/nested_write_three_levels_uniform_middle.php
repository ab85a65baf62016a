<?php // A three-level write reaches the leaf when the middle level holds only arrays
$tree = [[["left$argc", $argc], ["right$argc", $argc + 1]], $argc];
$tree[0][0][0] = str_repeat('U', $argc + 1);
echo json_encode($tree), "\n";
$middle = $tree[0];
$leaf = $tree[0][1];
$tree[0][1][1] = "shared$argc";
echo json_encode($tree), "\n", json_encode($middle), "\n", json_encode($leaf), "\n";
