<?php
// The inline forms of the builtins on numbers, of one-byte comparisons and of writes to lists.

set_error_handler(function ($level, $message) { echo "($message) "; });

$numbers = [0, -3, 2, 2.0, -0.0, 0.0, 2.5, PHP_INT_MIN];
foreach ($numbers as $a) {
    foreach ($numbers as $b) {
        echo json_encode([min($a, $b), max($a, $b, -1), abs($b)], JSON_PRESERVE_ZERO_FRACTION), ' ';
    }
    echo fmod($a, 1.5), ' ', hypot($a, 4), ' ', pow($a, 2), ' ', $a ** -2.0, ' ', atan2($a, -1), "\n";
}
foreach ([7, -7, PHP_INT_MIN] as $a) {
    foreach ([2, -1, 0] as $b) {
        try {
            echo intdiv($a, $b), ' ';
        } catch (ArithmeticError $error) {
            echo $error->getMessage(), ' ';
        }
    }
}
echo "\n";

$texts = ['0', '1', '9', 'a', ' ', '.', "\xff", '', '01', '1.0'];
foreach ($texts as $a) {
    foreach ($texts as $b) {
        echo (int) ($a == $b), (int) ($a < $b), ($a <=> $b) + 1, ' ';
    }
    echo "\n";
}

foreach ([null, false, true, 0, 2, 0.0, 0.5, NAN, '', '0', 'a', [], [0], new stdClass()] as $value) {
    echo (int) ($value == null), (int) ($value != true), (int) (false == $value), ' ';
}
$squares = [0, 1, 4];
foreach ([0.0, 2.5, 3.0, -0.4, 5.0, 0.49999999999999994, 4503599627370497.0, 1e19] as $real) {
    echo round($real), ' ', $squares[floor($real / 2)], ' ', $real % -2, ' ', $squares[$real] ?? '-', "\n";
}
foreach ([0, 3, -2, PHP_INT_MIN] as $base) {
    foreach ([-1, 3, 64] as $exponent) {
        echo $base ** $exponent, ' ', $base % $exponent, ' ', $base / $exponent, ' ';
    }
}
foreach (['7', 'x', '', '12', '1e3', ':'] as $text) {
    echo (int) $text, ' ';
}

function flagged(int $size)
{
    $flags = array_fill(0, 3, true);
    $before = $flags;
    for ($i = 0; $i < $size; $i += 2) {
        $flags[$i] = false;
    }
    return [$before, $flags];
}
function grid(int $size)
{
    $grid = [];
    for ($y = 0; $y < 2; $y++) {
        for ($x = 0; $x < 3; $x++) {
            $grid[$y][$x] = $x * 0.5;
        }
    }
    for ($sum = 0.0, $i = 0; $i < $size; $i++) {
        $sum += $grid[$i][$i] * $grid[0][$i + 1];
    }
    return $sum;
}
function grown(array $given)
{
    $series = [0, 1];
    $pushed = [];
    for ($i = 2; $i < 12; $i++) {
        $series[$i == 9 ? 20 : $i] = $i;
        $given[0] = $i;
        $pushed[] = $i;
        $copy = $i == 4 ? [$series, $given, $pushed] : $copy ?? null;
    }
    return [$series, $given, $pushed, $copy];
}
$given = [1, 2];
echo json_encode([flagged(3), flagged(8), grid(2), grid(3), grown($given), $given]), "\n";

function bump() { global $total; $total++; return $GLOBALS['total']; }
for ($i = 0; $i < 5; $i++) {
    echo bump();
    if ($i == 2) {
        unset($GLOBALS['total']);
    }
}
echo "\n";
