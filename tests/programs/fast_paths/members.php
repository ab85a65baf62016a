<?php
// Fixed offsets, cached lookups and lazily filled frames must agree with the general rules.
trait Counts { public int $count = 0; public function bump(): int { return ++$this->count; } }
interface Shape { public function area(): float; }

class Base implements Shape {
    use Counts;
    private $secret = 'base';
    protected float $side = 1;
    public function area(): float { return $this->side * $this->side; }
    public function secret() { return $this->secret . $this->kind(); }
    private function kind() { return '/base'; }
    public static function make(): static { return new static; }
}
class Derived extends Base {
    public $secret = 'derived';
    protected float $side = 2;
    public ?Shape $inner = null;
    public function kind() { return '/derived'; }
    public function nest($shape) { $this->inner = $shape; $this->side += 1; return parent::area(); }
}
final class Frozen implements Shape {
    public function __construct(public readonly int $size, public private(set) int $limit = 3) {}
    public function area(): float { return $this->size; }
    public function again() { $this->size = 2; }
}
class Magic {
    public int $lazy = 1;
    public function __get($name) { return 42; }
    public function __call($name, $arguments) { return 0.5; }
}

function attempt(callable $action) {
    try {
        var_dump($action());
    } catch (Error $error) {
        echo $error->getMessage(), "\n";
    }
}
function areaOf($shape) { return $shape->area(); }
function lazyOf($object) { return $object->lazy; }
function raise($frozen) { $frozen->limit++; }

for ($pass = 0; $pass < 3; $pass++) {
    foreach ([Base::make(), Derived::make(), new Frozen(3), new Magic] as $shape) {
        echo areaOf($shape), $shape instanceof Shape ? 's' : '', $shape instanceof Base ? $shape->secret() . $shape->bump() : '', ' ';
    }
    echo "\n";
}
$derived = new Derived;
attempt(fn() => $derived->nest(new Frozen(1)));
attempt(fn() => $derived->nest(new Magic));
attempt(fn() => (new Frozen(1))->again());
attempt(fn() => raise(new Frozen(1)));
$magic = new Magic;
attempt(fn() => lazyOf($magic));
unset($magic->lazy);
attempt(fn() => lazyOf($magic));
attempt(fn() => lazyOf((object) ['lazy' => 'dynamic']));

function leaf($a, $b = 2) { $a++; return intdiv($a, $b); }
function middle($a, ...$rest) { return leaf($a, $a - 1); }
function outer(int $a) { return $a > 1 ? outer($a - 1) + leaf($a) : middle($a, 'extra'); }
foreach ([fn() => outer(2), fn() => call_user_func('leaf', 1, 0, 'more')] as $action) {
    try {
        $action();
    } catch (DivisionByZeroError $error) {
        foreach ($error->getTrace() as $frame) {
            echo strtok($frame['function'], ':'), json_encode($frame['args']), '@', $frame['line'] ?? '', ' ';
        }
        echo "\n";
    }
}
