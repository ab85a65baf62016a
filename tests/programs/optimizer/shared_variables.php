<?php
// Variables that look local, but that something else reads or writes.

function bump() { global $counter; $counter = 'changed'; }
function viaGlobals() { $GLOBALS['other'] = [1]; }
function byReference(&$x) { $x = 1.5; }

$counter = 1;
$other = 2;
$passed = 3;
$plain = 4;
bump();
viaGlobals();
byReference($passed);
var_dump($counter, $other, $passed, $plain + 1);

function byName()
{
    $a = 1;
    $b = 2;
    extract(['a' => 'text']);
    $name = 'b';
    $$name = 2.5;
    return [$a, $b, compact('a')];
}
var_dump(byName());

function captured()
{
    $n = 1;
    $set = function () use (&$n) { $n = 'set'; };
    $get = fn() => $n;
    $set();
    return [$n, $get()];
}
var_dump(captured());

function throughElements()
{
    $grid = [[1, 2], [3, 4]];
    $cell = &$grid[1][0];
    $cell = 'moved';
    $list = [1, 2];
    foreach ($list as &$item) {
        $item = [$item];
    }
    $counts = [];
    $counts['a'][] = 1;
    $counts['a'][0] .= 'x';
    $counts['b'] = 9223372036854775807;
    $counts['b']++;
    return [$grid[1][0], $list[0], $counts['a'][0], $counts['b'], $counts['c'] ?? null];
}
var_dump(throughElements());

function currentArguments($a, $b)
{
    $a += 10;
    $b = $a * 2;
    return [func_get_args(), (new Exception())->getTrace()[0]['args']];
}
echo json_encode(currentArguments(1, 2)), "\n";

function survivesThrow()
{
    $step = 0;
    try {
        $step = 1;
        $step = intdiv(4, $step) + 0.5;
        $step = intdiv(1, 0);
    } catch (DivisionByZeroError) {
        return $step;
    } finally {
        echo "finally at $step\n";
    }
}
var_dump(survivesThrow());

function maybeUndefined($set)
{
    if ($set) {
        $value = 5;
    }
    $result = $value + 1;
    unset($value);
    return [$result, isset($value)];
}
var_dump(maybeUndefined(true), maybeUndefined(false));

const EARLY = 2;
function late() { return LATE; }
try {
    late();
} catch (Error $error) {
    echo $error->getMessage(), "\n";
}
const LATE = 3;
var_dump(late() * EARLY);
