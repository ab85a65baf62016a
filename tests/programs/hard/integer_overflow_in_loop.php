<?php // An integer becomes a float when a loop pushes it past the integer range
$up = PHP_INT_MAX - $argc;
$down = [PHP_INT_MIN + $argc];
for ($i = 0; $i < 2; $i++) {
    $up++;
    $down[0] -= 1;
    var_dump($up, $down[0]);
}
$product = $argc;
for ($n = 1; is_int($product); $n++) {
    $product *= $n;
}
var_dump($n, $product);
