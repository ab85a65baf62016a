<?php
// A constructor that only stores its arguments is done in place, with all of its checks.

class Point
{
    public $label = 'none';
    public array $tags = ['default'];

    public function __construct(public readonly float $x, protected int $y = 7, private ?Point $next = null)
    {
        $this->tags = [];
    }
}
class Marked extends Point { public $mark = 1; }
class Pair
{
    public int $first;
    public $second;

    public function __construct($first, $second, $ignored = 0)
    {
        $this->second = $second;
        $this->first = $first;
    }
}
class Twice
{
    public $a;
    public $b;
    public function __construct($value) { $this->a = $value; $this->b = $value; }
}
class Hooked
{
    public int $size { set => $value * 2; }
    public function __construct(int $size) { $this->size = $size; }
}

function attempt(Closure $make, $value)
{
    try {
        echo str_replace("\0", '', serialize($make($value))), "\n";
    } catch (TypeError $error) {
        echo preg_replace('/, called in .*/', '', $error->getMessage()), "\n";
    }
}

foreach ([1, 2.0, '3', 'four', null, [5]] as $value) {
    attempt(fn($value) => new Point($value), $value);
    attempt(fn($value) => new Marked(1, $value, new Point(0.5)), $value);
    attempt(fn($value) => new Point(1, 2, $value), $value);
    attempt(fn($value) => new Pair($value, [$value]), $value);
    attempt(fn($value) => new Pair(1, $value, [$value]), $value);
    attempt(fn($value) => new Twice([$value]), $value);
    attempt(fn($value) => new Hooked($value), $value);
}

// Ids are handed out and taken back in PHP's order, also past the first run of free cells.
for ($round = 0; $round < 3; $round++) {
    $list = null;
    for ($i = 0; $i < 1500; $i++) {
        $list = new Pair($i, $list);
    }
    $alias = &$list->first;
    echo spl_object_id($list), ' ', spl_object_id($list->second), "\n";
    $list = null;
    $alias = 'no longer typed';
    unset($alias);
}
