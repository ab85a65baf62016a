<?php
// Extending in place must show nothing that a copy would not.

function grow(int $megabytes): int
{
    $text = str_repeat('a', $megabytes << 20);
    for ($step = 0; $step < 10; $step++) {
        $text = $text . str_repeat('b', 40000);
    }
    return strlen($text);
}

function currentAfterUnion(int $last): mixed
{
    $list = range(0, $last);
    end($list);
    next($list);
    $list = $list + ['key' => 70];
    return current($list);
}

ini_set('memory_limit', '48M');
var_dump(array_map('grow', [19 + $argc]), array_map('currentAfterUnion', [$argc]));
