<?php
// Every kind of key against every kind of container, for each way of using an element.
set_error_handler(function (int $level, string $message) {
    echo "[$message] ";
});

function attempt(string $label, callable $action): void
{
    echo $label, ': ';
    try {
        echo json_encode($action());
    } catch (Error $error) {
        echo get_class($error), ' ', $error->getMessage();
    }
    echo "\n";
}

$uses = [
    'get' => fn($c, $k) => $c[$k],
    'coalesce' => fn($c, $k) => $c[$k] ?? 'none',
    'isset' => fn($c, $k) => [isset($c[$k]), empty($c[$k])],
    'list' => function ($c, $k) { [$k => $v] = $c; return $v; },
    'set' => function ($c, $k) { $c[$k] = 'z'; return $c; },
    'nest' => function ($c, $k) { $c[$k][0] = 'z'; return $c; },
    'concat' => function ($c, $k) { $c[$k] .= 'z'; return $c; },
    'increment' => function ($c, $k) { $c[$k]++; return $c; },
    'reference' => function ($c, $k) { $r = &$c[$k]; $r = 7; return $c; },
    'unset' => function ($c, $k) { unset($c[$k]); return $c; },
    'unset inside' => function ($c, $k) { unset($c[$k][0]); return $c; },
];
$keys = [1, -1, 5, '1', '01', '1st', 'x', true, null, 1.5, [], new stdClass()];
foreach ([[10, 20], 'abc'] as $container) {
    foreach ($keys as $key) {
        foreach ($uses as $name => $use) {
            attempt(json_encode([$container, $key]) . " $name", fn() => $use($container, $key));
        }
    }
}
foreach ([null, false, true, 3, '', new stdClass()] as $container) {
    foreach ($uses as $name => $use) {
        attempt(json_encode($container) . " $name", fn() => $use($container, 0));
    }
    attempt('append', function () use ($container) { $container[] = 1; return $container; });
    attempt('spread', fn() => [...$container]);
}

attempt('after a negative key', function () { $a = []; $a[-5] = 1; $a[] = 2; return $a; });
attempt('after unset', function () { $a = [1, 2]; unset($a[1]); $a[] = 3; return $a; });
attempt('after pop', function () { $a = [5 => 1, 2]; array_pop($a); $a[] = 3; return $a; });
attempt('past the largest key', function () { $a = [PHP_INT_MAX => 1]; $a[] = str_repeat('x', 9); });
attempt('no byte', function () { $s = 'abc'; $s[0] = ''; });
attempt('many bytes', function () { $s = 'abc'; return [$s[1] = 'xy', $s]; });
attempt('edges', fn() => array_map('gettype', array_keys(
    ['-0' => 1, '9223372036854775807' => 1, '9223372036854775808' => 1, '-7' => 1, '' => 1])));
