<?php
// Builtins that generated code enters itself, with arguments that pass its guards and that do not.
class Noisy
{
    public function __construct(public bool $throws = false) {}

    public function __destruct()
    {
        echo "[destructed]";
        if ($this->throws) {
            throw new LogicException('from a destructor');
        }
    }
}

class Stack
{
    public array $items = [];

    public function cycle($value)
    {
        array_push($this->items, $value, $value);
        array_push($this->items, [$value]);
        return [array_pop($this->items), array_shift($this->items)];
    }
}

function attempt(callable $action): void
{
    try {
        echo json_encode($action()), "\n";
    } catch (Throwable $error) {
        $calls = array_map(fn($call) => array_keys($call), $error->getTrace());
        echo $error::class, ': ', $error->getMessage(), ' ', md5(json_encode($calls)), "\n";
    }
}

function describe($first = 'a', $second = 'b', $third = 'c')
{
    return func_get_args();
}

function needs($first, $second) {}

set_error_handler(function ($level, $message) {
    echo "($message) ";
});

foreach (['text', 12, 1.5, null, [], '7'] as $value) {
    attempt(fn() => [ucfirst($value), str_pad($value, 6, '*'), round($value), strpos('a7', $value)]);
}
attempt(fn() => str_repeat("a$argc", -1));
attempt(fn() => array_keys([new Noisy(), "k$argc" => new Noisy(true)]));
attempt(fn() => array_key_exists("$argc", [1 => new Noisy(true)]));

$stack = new Stack();
$shared = 5;
$stack->items[] = &$shared;
for ($i = 0; $i < 4; $i++) {
    $copy = $i % 2 ? $stack->items : null;
    attempt(fn() => [$stack->cycle("v$i"), $copy]);
}

// A callback's exception ends the walk, and releases what was made so far.
$failing = fn($value) => $value > 1 ? throw new Exception("at $value") : new Noisy();
attempt(fn() => array_map($failing, [1, 2, 3]));
attempt(fn() => array_filter([1, 2, 3], $failing));
attempt(fn() => array_reduce([1, 2, 3], fn($carry, $value) => $failing($value)));
attempt(function () use ($failing) {
    $numbers = [3, 1, 2];
    usort($numbers, fn($a, $b) => $failing($a + $b));
});

attempt(fn() => describe(third: "c$argc"));
attempt(fn() => describe(...['x'], third: 3, second: [$argc]));
attempt(fn() => describe(1, first: 2));
attempt(fn() => describe(second: 1, fourth: 2));
attempt(fn() => needs(second: 1));
attempt(fn() => str_pad(length: 4, string: 'x', pad_type: STR_PAD_LEFT));

// Builtins as callbacks, before and after their defaults are known.
$words = [' a ', "b$argc ", 7, null, &$shared];
attempt(fn() => array_map('trim', $words));
attempt(fn() => array_map(str_repeat(...), ['a']));
attempt(fn() => [array_filter($words, 'is_string'), array_map('intval', $words), in_array("b$argc ", $words)]);
attempt(fn() => [in_array('word', [0, 'other', true]), array_search('7', $words), explode(',', str_repeat('x,', 40))]);

$fixed = new SplFixedArray(2);
for ($i = 0; $i < 3; $i++) {
    attempt(function () use ($fixed, $i) {
        $fixed[$i % 2] = new Noisy();
        $fixed[$i % 2] = "slot $i";
        return [$fixed[0], $fixed[1], $fixed[$i] ?? 'none', $fixed[$i]];
    });
}
