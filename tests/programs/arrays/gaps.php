<?php
// Int keys with gaps, in seeded random orders of every operation that treats them specially.
function step(array &$a, int $operation, int $key): mixed
{
    switch ($operation) {
        case 0: case 1: case 2: return $a[] = "v$key";
        case 3: case 4: return $a[array_key_last(withOneMore($a)) + $key % 3] = $key;
        case 5: return $key < array_key_last($a) ? $a[$key] = [$key] : null;
        case 6: case 7: case 8: unset($a[$key]); return isset($a[$key]);
        case 9: unset($a[array_key_last($a) ?? 0]); return count($a);
        case 10: unset($a[array_key_first($a) ?? 0]); return array_key_first($a);
        case 11: return array_pop($a);
        case 12: return $key % 4 ? $a[$key] ?? 'none' : array_shift($a);
        case 13: return [$key % 2 ? next($a) : reset($a), key($a)];
        case 14: return [withOneMore($a), array_is_list($a), withOneMore($a) === $a];
        case 15: return [array_values($a), [...$a], array_merge($a, $a), array_slice($a, 1, 3, true)];
        case 16: return [array_map(fn($v) => $v, $a), array_reverse($a, true), array_key_exists("$key", $a)];
        case 17: return $a = array_filter($a, fn($k) => $k % 5 != $key % 5, ARRAY_FILTER_USE_KEY);
        case 18:
            $seen = [];
            foreach ($a as $k => &$v) {
                $seen[] = $k;
                if ($k == $key) {
                    unset($a[$k + 1]);
                    $a[] = 'late';
                }
            }
            return $seen;
        default:
            $text = '';
            foreach ($a as $k => $v) {
                $text .= $k . (is_array($v) ? '' : "=$v") . ' ';
            }
            return $text;
    }
}

function withOneMore(array $a): array
{
    $a[] = 1;
    return $a;
}

mt_srand(1);
for ($round = 0; $round < 300; $round++) {
    $a = match ($round % 4) {
        0 => range(0, $round % 40),
        1 => array_fill($round % 7, 1 + $round % 30, 7),
        2 => array_fill(1, 5, "s$round"),
        3 => array_values([]),
    };
    $log = '';
    for ($i = 0; $i < 40; $i++) {
        $log .= json_encode([step($a, mt_rand(0, 19), mt_rand(0, count($a) + 3)), $a]);
    }
    echo substr(md5($log), 0, 6), $round % 12 == 11 ? "\n" : ' ';
}

$stack = range(0, 5);
unset($stack[5], $stack[4], $stack[3]);
$stack[3] = 'again';
$stack[] = 'next';
echo json_encode($stack), "\n";

// A queue that only ever grows at one end stays small.
$queue = [];
for ($head = $tail = 0; $tail < 200000; $tail++) {
    $queue[$tail] = $tail;
    if ($tail >= 50) {
        unset($queue[$head++]);
    }
}
var_dump(array_key_first($queue), memory_get_usage() < 1000000);

$before = memory_get_usage();
for ($table = [], $i = 1; $i < 65000; $i++) {
    $table[$i] = $i;
}
var_dump((memory_get_usage() - $before) / count($table) < 17);
