<?php
// PHP puts a constant last among the operands of a commutative operator, and its errors show that.
$n = 3;
$list = [1];
$cases = [
    fn() => 2 * [],
    fn() => [] * 2,
    fn() => [1, 2] & ($n * $n),
    fn() => ($n * $n) & [1, 2],
    fn() => [$n] | ($n + 1),
    fn() => 2 ^ [$n],
    fn() => -1 * [$n],
    fn() => PHP_INT_MAX * [$n],
    fn() => [] * PHP_INT_MAX,
    fn() => [] * (1 + 2),
    fn() => (1 + 2) * [$n],
    fn() => ('1' . '2') * [$n],
    fn() => [['a' => 1]] * $n,
    fn() => 2 * $list,
];
foreach ($cases as $case) {
    try {
        $case();
    } catch (TypeError $error) {
        echo $error->getMessage(), "\n";
    }
}
