<?php
// Positional, named, unpacked and by-reference arguments, and their checks.

function attempt(callable $action): void
{
    try {
        $action();
    } catch (Throwable $error) {
        echo $error::class, ": ", str_replace(__DIR__ . "/", "", $error->getMessage()), "\n";
    }
}

function order(int $count, string $item = "tea", ?float $price = null, string ...$extras): string
{
    return json_encode([func_get_args(), $item, $price, $extras]);
}

function swap(&$left, &$right): void
{
    [$left, $right] = [$right, $left];
}

echo order("2"), "\n", order(1, price: 3), "\n", order(1, 2, 3, "milk", lemon: 1), "\n";
echo order(...[1], ...["item" => "cake"]), "\n";
echo call_user_func_array("order", ["item" => "jam", "count" => 4]), "\n";
attempt(fn() => order());
attempt(fn() => order(item: "tea"));
attempt(fn() => order(1, count: 2));
attempt(fn() => order("several"));
attempt(fn() => order(1, "tea", 1, []));
attempt(fn() => order(...["item" => "tea", 1]));
attempt(fn() => order(...7));
attempt(fn() => swap(first: 1));

$pair = ["a", "b"];
$before = $pair;
swap(...$pair);
echo implode($before), " ", implode($pair), "\n";
$swap = "swap";
attempt(fn() => $swap(1, 2));

echo str_pad(string: "x", pad_type: STR_PAD_LEFT, length: "3"), "|\n";
attempt(fn() => strlen());
attempt(fn() => substr("a", 1, 2, 3));
attempt(fn() => str_repeat([], 2));
attempt(fn() => str_pad(length: 3));
attempt(fn() => max(1, 2, other: 3));
attempt(fn() => array_map("no_such_function", []));

function half(int $number): int
{
    return $number % 2 === 0 ? $number / 2 : "odd";
}
echo half(4), "\n";
attempt(fn() => half(3));
