<?php
// Read-only functions run without frames until a guard fails. Then the call is made again in full,
// so each warning appears once and each trace is complete.

function factorial($n) { return $n < 2 ? 1 : $n * factorial($n - 1); }
function power(int $base, int $exponent): int { return $exponent === 0 ? 1 : $base * power($base, $exponent - 1); }
function isEven($n) { return $n == 0 ? true : isOdd($n - 1); }
function isOdd($n) { return $n == 0 ? false : isEven($n - 1); }
function half(float $x, $by = 2) { return $x / $by; }
function depthOf(int $n): int { return $n === 0 ? 0 : 1 + depthOf($n - 1); }
function sumOf(array $items, $count) { for ($sum = $i = 0; $i < $count; $i++) { $sum += $items[$i]; } return $sum; }
function rowOf(array $rows, $at) { return $rows[$at]; }
function peek(&$items, $at) { return $items[$at] ?? -1; }
function scaled($x) { global $scale; return $x * $scale; }
function checked($x) { if ($x > 2) { throw new RangeException("$x is too large"); } return $x; }

set_error_handler(function ($level, $message, $file, $line) {
    echo "$message on line $line in ", implode(' < ', array_column(array_slice(debug_backtrace(), 1), 'function')), "\n";
});

for ($n = 19; $n < 23; $n++) {
    var_dump(factorial($n), isEven($n), half($n), half($n, 4));
}
for ($exponent = 1; $exponent < 5; $exponent++) {
    try {
        echo power(1000003, $exponent), ' ', checked($exponent), "\n";
    } catch (TypeError | RangeException $error) {
        echo $error->getMessage(), ' with ', json_encode(array_column($error->getTrace(), 'args')), "\n";
    }
}
$items = [1, 2, 3];
$scale = 3;
for ($count = 2; $count < 6; $count++) {
    echo sumOf($items, $count), ' ', peek($items, $count), ' ', scaled($count), ' ', depthOf($count * 1000), "\n";
    $scale = $count === 3 ? '1.5' : $scale;
}

// A result that was only lent outlives the argument that held it.
for ($i = 0; $i < 3; $i++) {
    $rows = [[$i, str_repeat('x', $i + 2)]];
    $row = rowOf($rows, 0);
    $row[] = 'own';
    echo count($rows[0]), ' ';
    $rows = rowOf($rows, 0);
    echo implode(',', $row), ' ', $rows[1], "\n";
}

interface Expression { public function value(array $names); }
final class Name implements Expression
{
    public function __construct(private string $name) {}
    public function value(array $names) { return $names[$this->name]; }
}
final class Sum implements Expression
{
    public function __construct(private Expression $left, private Expression $right) {}
    public function value(array $names) { return $this->left->value($names) + $this->right->value($names); }
    public function left(): Expression { return $this->left; }
    public static function twice(int $n): int { return $n <= 0 ? 0 : 2 + static::twice($n - 1); }
}
$tree = new Sum(new Name('a'), new Sum(new Name('b'), new Name('a')));
foreach ([['a' => 1, 'b' => 2], ['a' => 1, 'b' => 0.5], ['a' => PHP_INT_MAX, 'b' => 1], ['a' => 4]] as $names) {
    var_dump($tree->value($names), $tree->left()->value($names), Sum::twice(count($names)));
}

// A temporary argument dies with the call, and not after it.
class Noisy
{
    public $size = 2;
    public function __destruct() { echo "gone\n"; }
}
function sizeOf2($thing) { return $thing->size; }
for ($i = 0; $i < 2; $i++) {
    echo sizeOf2(new Noisy()), "\n";
}
