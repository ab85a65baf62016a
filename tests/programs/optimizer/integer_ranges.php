<?php
// Arithmetic at the edges of the ranges that let the optimizer drop overflow checks.

function countUp($from, $steps)
{
    for ($i = $from, $left = $steps; $left > 0; $left--) {
        $i++;
    }
    return $i;
}

function countDown($from)
{
    for ($i = $from, $n = 0; $n < 4; $n++) {
        $i -= 1;
    }
    return $i;
}

function grow($factor, $rounds)
{
    $value = 1;
    while ($rounds-- > 0) {
        $value = $value * $factor + 1;
    }
    return $value;
}

function upToLimit(int $limit)
{
    $seen = 0;
    for ($i = $limit - 2; $i <= $limit && $seen < 5; $i++) {
        $seen++;
    }
    return $i;
}

function doubled($n)
{
    return $n < 1 ? 1 : 2 * doubled($n - 1);
}

function bits(int $a, int $b)
{
    return [$a & $b, $a | $b, $a ^ $b, ~$a, $a << 3, $a >> 2, ($a & 255) << 55, ($a & 255) << 56, $a % 7, ($a | 1) - 1];
}

function extremes(int $a, int $b)
{
    return [min($a, $b), max($a, $b), abs($a), intdiv($a, 3), -$a, $a / 2, $a - $b];
}

var_dump(countUp(0, 10), countUp(PHP_INT_MAX - 2, 2), countUp(PHP_INT_MAX - 2, 3));
var_dump(countDown(0), countDown(PHP_INT_MIN + 3));
var_dump(grow(3, 5), grow(3, 50), grow(-7, 31));
var_dump(upToLimit(10), upToLimit(PHP_INT_MAX));
var_dump(doubled(62), doubled(63));
foreach ([[5, 3], [-5, 3], [255, -1], [PHP_INT_MIN, PHP_INT_MAX], [PHP_INT_MAX, -2]] as [$a, $b]) {
    echo implode(' ', bits($a, $b)), "\n", implode(' ', extremes($a, $b)), "\n";
}

$hash = 7;
$wide = 1 << 60;
for ($i = 0; $i < 40; $i++) {
    $hash = ($hash * 1103515245 + 12345) & 0xffffffff;
    $wide += $wide >> 1 > 0 && $i < 4 ? $wide : 0;
    if ($i == 2) {
        break;
    }
}
var_dump($hash, $hash * $hash * $hash, $wide);

function numbers(int|float $a, int|float $b)
{
    return [$a + $b, $a - $b, $a * $b, $a / $b, $a == $b, $a < $b, $a <= $b, (float) $a, sqrt($b), $a === $b];
}
var_export([numbers(6, 4), numbers(1.5, 4), numbers(4, 4.0)]);
try {
    numbers(1, 0);
} catch (DivisionByZeroError $error) {
    echo "\n", $error->getMessage(), "\n";
}
