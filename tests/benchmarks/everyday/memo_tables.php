<?php
// Exercises memoised recursion under string keys, and tables that are filled from index 1.

function distance(string $a, string $b, int $i, int $j, array &$memo): int
{
    if ($i === 0 || $j === 0) {
        return $i + $j;
    }
    $key = "$i,$j";
    if (isset($memo[$key])) {
        return $memo[$key];
    }
    return $memo[$key] = min(
        distance($a, $b, $i - 1, $j, $memo) + 1,
        distance($a, $b, $i, $j - 1, $memo) + 1,
        distance($a, $b, $i - 1, $j - 1, $memo) + ($a[$i - 1] === $b[$j - 1] ? 0 : 1)
    );
}

function collatz(int $n): int
{
    static $known = [1 => 0];
    return $known[$n] ??= 1 + collatz($n % 2 ? 3 * $n + 1 : $n >> 1);
}

function knapsack(array $items, int $capacity): int
{
    $best = [];
    for ($i = 1; $i <= count($items); $i++) {
        [$weight, $value] = $items[$i];
        for ($room = 1; $room <= $capacity; $room++) {
            $without = $best[$i - 1][$room] ?? 0;
            $best[$i][$room] = $weight > $room ? $without : max($without, ($best[$i - 1][$room - $weight] ?? 0) + $value);
        }
    }
    return $best[count($items)][$capacity];
}

function countPrimes(int $limit): int
{
    $isPrime = array_fill(2, $limit - 1, true);
    for ($i = 2; $i * $i <= $limit; $i++) {
        for ($j = $i * $i; $isPrime[$i] && $j <= $limit; $j += $i) {
            $isPrime[$j] = false;
        }
    }
    return count(array_filter($isPrime));
}

$total = 0;
for ($round = (int) ($argv[1] ?? 100); $round > 0; $round--) {
    $a = str_repeat("kitten$round", 12);
    $b = str_repeat('sitting', 14);
    $memo = $items = [];
    $total += distance($a, $b, strlen($a), strlen($b), $memo);
    for ($n = 1; $n <= 500; $n++) {
        $total += collatz($round * 500 + $n);
    }
    for ($i = 1; $i <= 60; $i++) {
        $items[$i] = [$i * $round % 37 + 1, $i * 7 % 101];
    }
    $total += knapsack($items, 800) + countPrimes(40000 + $round);
}
echo "total: $total\n";
