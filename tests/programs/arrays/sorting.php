<?php
// Sorting is stable, and a comparator is asked about the same pairs as in PHP.
function numbers(int $count, int $limit): array
{
    static $seed = 99;
    for ($list = []; count($list) < $count;) {
        $seed = $seed * 48271 % 2147483647;
        $list[] = $seed % $limit - intdiv($limit, 3);
    }
    return $list;
}

foreach ([2, 3, 4, 5, 6, 7, 12, 16, 17, 40, 300, 1100] as $count) {
    $log = '';
    for ($round = 0; $round < ($count < 20 ? 12 : 1); $round++) {
        $list = numbers($count, 2 * $count);
        uasort($list, function ($a, $b) use (&$log) {
            $log .= "$a,$b;";
            return $a <=> $b;
        });
        $log .= json_encode($list);
    }
    echo $count, ' ', md5($log), "\n";
}

$shapes = [
    'ints' => fn($n) => $n * 1000003,
    'floats' => fn($n) => $n / -4.0,
    'words' => fn($n) => ($n % 2 ? 'a long prefix ' : 'Z') . $n,
    'mixed' => fn($n) => [$n, "$n", "{$n}x", $n + 0.5, $n > 0, null][abs($n) % 6],
];
$flags = [SORT_REGULAR, SORT_NUMERIC, SORT_STRING, SORT_STRING | SORT_FLAG_CASE, SORT_NATURAL];
foreach ($shapes as $name => $shape) {
    foreach (['sort', 'rsort', 'asort', 'arsort', 'ksort', 'krsort'] as $function) {
        $log = '';
        foreach ($flags as $flag) {
            foreach ([9, 200] as $count) {
                $array = array_map($shape, numbers($count, 120));
                if ($function[0] === 'k') {
                    $array = array_fill_keys($array, 1);
                }
                $function($array, $flag);
                $log .= json_encode($array);
            }
        }
        echo "$name $function ", md5($log), "\n";
    }
}

$sizes = [3, 1, 3, 2];
$names = ['x' => 'b', 'B', 'y' => 'a10', 'a9'];
array_multisort($sizes, SORT_DESC, $names, SORT_NATURAL);
echo json_encode([$sizes, $names]), "\n";
$list = [3, 1, 2];
usort($list, fn($a, $b) => $a > $b);
echo json_encode($list), "\n";

mt_srand(12);
$list = range('a', 'j');
shuffle($list);
echo json_encode([$list, array_rand($list), array_rand($list, 3), array_rand($list, 8)]), "\n";
