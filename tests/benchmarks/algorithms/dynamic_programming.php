<?php
// Exercises tables of ints in dynamic programming: common subsequences, edit distance and a knapsack.

function randomText(int $length, int &$seed): string
{
    $text = '';
    for ($i = 0; $i < $length; $i++) {
        $seed = ($seed * 1103515245 + 12345) & 0x7fffffff;
        $text .= chr(97 + ($seed >> 16) % 4);
    }
    return $text;
}

function commonLength(string $a, string $b): int
{
    $n = strlen($a);
    $m = strlen($b);
    $table = array_fill(0, $n + 1, array_fill(0, $m + 1, 0));
    for ($i = 1; $i <= $n; $i++) {
        for ($j = 1; $j <= $m; $j++) {
            if ($a[$i - 1] === $b[$j - 1]) {
                $table[$i][$j] = $table[$i - 1][$j - 1] + 1;
            } else {
                $table[$i][$j] = max($table[$i - 1][$j], $table[$i][$j - 1]);
            }
        }
    }
    return $table[$n][$m];
}

function editDistance($a, $b)
{
    $previous = range(0, strlen($b));
    for ($i = 1; $i <= strlen($a); $i++) {
        $current = [$i];
        for ($j = 1; $j <= strlen($b); $j++) {
            $cost = $a[$i - 1] == $b[$j - 1] ? 0 : 1;
            $current[$j] = min($previous[$j] + 1, $current[$j - 1] + 1, $previous[$j - 1] + $cost);
        }
        $previous = $current;
    }
    return $previous[strlen($b)];
}

function knapsack(array $items, int $capacity): int
{
    $best = array_fill(0, $capacity + 1, 0);
    foreach ($items as [$weight, $value]) {
        for ($room = $capacity; $room >= $weight; $room--) {
            $best[$room] = max($best[$room], $best[$room - $weight] + $value);
        }
    }
    return $best[$capacity];
}

$rounds = (int) ($argv[1] ?? 24);
$seed = 7;
$common = $distance = $packed = 0;
for ($round = 0; $round < $rounds; $round++) {
    $a = randomText(500, $seed);
    $b = randomText(500, $seed);
    $common += commonLength($a, $b);
    $distance += editDistance($a, $b);
    $items = [];
    for ($i = 0; $i < 100; $i++) {
        $seed = ($seed * 48271) % 2147483647;
        $items[] = [$seed % 97 + 3, $seed % 1013];
    }
    $packed += knapsack($items, 4000);
}
echo "common: $common\ndistance: $distance\npacked: $packed\n";
