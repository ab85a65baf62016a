<?php
// What every generated program starts with.

class Noisy
{
    public static $shared = [];
    private static int $made = 0;
    public int $id;
    public int $count = 0;
    public array $items = [];
    public $link;

    public function __construct(public $value = null) { $this->id = ++self::$made; }
    public function __clone() { $this->id = ++self::$made; }
    public function __destruct() { echo "~{$this->id} "; }
    public function __toString() { return "noisy{$this->id}"; }
    public function swap($value) { $old = $this->value; $this->value = $value; return $old; }
    public function &items() { return $this->items; }
    public function chain() { return $this; }
}

class Shelf implements ArrayAccess
{
    private $slots = [];

    public function offsetExists($key): bool { return isset($this->slots[$key]); }
    public function offsetGet($key): mixed { echo 'get '; return $this->slots[$key] ?? null; }
    public function offsetSet($key, $value): void { echo 'set '; $this->slots[$key ?? 9] = $value; }
    public function offsetUnset($key): void { unset($this->slots[$key]); }
}

function show($value, int $depth = 3): string
{
    if ($value instanceof Noisy) {
        $inside = $depth > 0 ? show([$value->value, $value->link, $value->items], $depth - 1) : '';
        return "#{$value->id}:{$value->count}$inside";
    }
    if (!is_array($value)) {
        return is_object($value) ? get_class($value) : var_export($value, true);
    }
    if ($depth === 0 || count($value) > 8) {
        return '[' . count($value) . ']';
    }
    $text = '';
    foreach ($value as $key => $element) {
        $text .= "$key=" . show($element, $depth - 1) . ',';
    }
    return "[$text]";
}

function same($value) { return $value; }
function fail($value) { throw new RuntimeException('failed'); }
function store(&$target, $value) { $target = $value; return $value; }
function gather(...$values) { return $values; }

// Ends the loops that could otherwise run on, such as one that appends to its own array.
function spent(): bool
{
    static $fuel = 300;
    return --$fuel < 0;
}

