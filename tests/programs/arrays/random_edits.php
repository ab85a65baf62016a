<?php
// Seeded edits take arrays through both forms, growth, gaps and sharing. PHP gives the digests.
function draw(int $limit): int
{
    static $seed = 4711;
    $seed = $seed * 48271 % 2147483647;
    return $seed % $limit;
}

function edit(array &$array, int $kinds): mixed
{
    $key = draw(3) > 0 ? draw(40) - 3 : 'key' . str_repeat('-', draw(12));
    $value = draw(2) ? draw(1000) : 'value' . draw(1000);
    switch (draw($kinds)) {
        case 0: case 1: case 2: return $array[] = $value;
        case 3: return array_shift($array);
        case 4: return array_pop($array);
        case 5: return array_unshift($array, $value);
        case 6: return array_splice($array, draw(9) - 3, draw(4), array_fill(0, draw(4), $value));
        case 7: return [next($array), key($array)];
        case 8: return [end($array), prev($array)];
        case 9: case 10: case 11: return $array[$key] = $value;
        case 12: case 13: unset($array[$key]); return current($array);
        case 14: return $array[$key] ?? reset($array);
        default: return $array = array_slice($array, draw(3), null, true);
    }
}

foreach ([9, 15, 16] as $kinds) {
    for ($round = 0; $round < 6; $round++) {
        $array = [5];
        $log = '';
        for ($step = 0; $step < 400; $step++) {
            $snapshot = draw(4) === 0 ? $array : [];
            $log = md5($log . json_encode([edit($array, $kinds), $array, $snapshot]));
        }
        echo count($array), ' ', $log, "\n";
    }
}

$queue = [];
for ($i = 0, $sum = 0; $i < 20000; $i++) {
    array_push($queue, "a$i", "b$i");
    $sum += strlen(array_shift($queue));
}
echo $sum, ' ', count($queue), ' ', $queue[0], "\n";
