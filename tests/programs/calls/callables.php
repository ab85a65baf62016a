<?php
// Every form of callable, closure binding and late static binding.

function attempt(callable $action): void
{
    try {
        $action();
    } catch (Throwable $error) {
        echo $error::class, ": ", str_replace(__DIR__ . "/", "", $error->getMessage()), "\n";
    }
}

class Shape
{
    private int $sides = 3;

    public static function make(): static
    {
        return new static;
    }

    public static function names(): string
    {
        return self::class . "/" . static::class;
    }

    public function __invoke(int $times): int
    {
        return $this->sides * $times;
    }

    private function secret(): string
    {
        return "secret";
    }

    public function expose(): Closure
    {
        return $this->secret(...);
    }
}

class Square extends Shape
{
    public static function names(): string
    {
        return parent::names() . " " . Shape::names() . " " . forward_static_call("Shape::names");
    }
}

$square = Square::make();
foreach (["strrev", "Square::names", [$square, "make"], [$square, "secret"], $square, ["Shape", "expose"], 5] as $candidate) {
    echo is_callable($candidate, false, $name) ? "callable " : "not callable ", $name, "\n";
}
echo "Square::names"(), "\n", $square(2), " ", $square->expose()(), "\n";
var_dump($square->expose() == $square->expose(), strlen(...) == strrev(...));
attempt(fn() => [$square, "secret"]());
attempt(fn() => [$square]());
attempt(fn() => "Shape::expose"());
attempt(fn() => Closure::fromCallable([$square, "secret"]));
attempt(fn() => array_map("func_get_arg", [0]));
attempt(fn() => new Closure);

$sides = function (int $more = 0) {
    return $this->sides + $more;
};
echo $sides->bindTo($square, Shape::class)(), $sides->call(new Shape, more: 2), "\n";
attempt($sides);

$total = 0;
$count = function () use (&$total) {
    static $calls = 0;
    $total++;
    return ++$calls;
};
$count();
$copy = clone $count;
echo $count(), $count->__invoke(), $copy(), $total, "\n";
echo (fn(int $n) => $n < 2 ? 1 : $n * Closure::getCurrent()($n - 1))(5), "\n";
