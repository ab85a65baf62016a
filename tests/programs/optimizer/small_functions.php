<?php
// Calls that are inlined, and loops with invariant work, beside ones where that would be wrong.

function square($x) { return $x * $x; }
function clamp($x, $low, $high = 9) { return $x < $low ? $low : ($x > $high ? $high : $x); }
function sumOfSquares($a, $b) { return square($a) + square($b); }
function label($name) { return 'item ' . $name; }
function firstOver($limit)
{
    for ($i = 0; $i * $i <= $limit; $i++) {
    }
    return $i;
}
function ratio($a, $b) { return $a / $b; }

for ($i = 0; $i < 4; $i++) {
    echo square($i), ' ', clamp($i * 4, 1), ' ', sumOfSquares($i, 0.5), ' ', label("n$i"), ' ', firstOver($i * 7), "\n";
}
try {
    ratio(1, $i - 4);
} catch (DivisionByZeroError $error) {
    echo $error->getTrace()[0]['function'], ' on line ', $error->getLine(), "\n";
}

function weighted(array $items, int $a, float $b)
{
    $sum = 0;
    for ($i = 0; $i < count($items); $i++) {
        $sum += $items[$i] * ($a * $b);
    }
    for ($i = 0; $i < count($items); $i++) {
        if ($i < 2) {
            $items[] = $i;
        }
    }
    return [$sum, $i];
}
echo json_encode([weighted([1, 2, 3], 2, 0.25), weighted([], 3, 1.0)]), "\n";

function guarded($value)
{
    $total = 0;
    for ($i = 0; $i < 3; $i++) {
        if (is_array($value)) {
            $total += count($value);
        }
    }
    return $total;
}
var_dump(guarded([1, 2]), guarded(7));

class Point
{
    public const SCALE = 3;
    public function __construct(public int $x, public ?Point $next = null) {}
    public function depth(): int { return $this->next === null ? self::SCALE : $this->x + $this->next->depth(); }
    public function asFloat(): float { return $this->x; }
}
var_dump((new Point(1, new Point(2)))->depth(), (new Point(4))->asFloat());

function accumulate($rounds)
{
    $sum = 0;
    for ($i = 0; $i < $rounds; $i++) {
        $sum += 0.25;
        if ($sum > 1) {
            return "over at $i: $sum";
        }
    }
    return $sum;
}
var_dump(accumulate(0), accumulate(1), accumulate(3), accumulate(9));
