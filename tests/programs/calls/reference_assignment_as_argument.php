<?php
// The result of `=&` is the reference itself wherever a reference is wanted.
function bump(&$number) { $number++; }
function show($number) { echo $number++, "\n"; }
function &counter() { static $count = 10; return $count; }

function run(): void {
    $value = 1;
    bump($alias = &$value);
    show($alias = &$value);
    foreach (['bump', 'show'] as $function) {
        $function($other = &$value);
        $function(number: $count = &counter());
    }
    $list = [5];
    bump($first = &$list[0]);
    $unsorted = [2, 1];
    sort($sorted = &$unsorted);
    echo json_encode([$value, $alias, $other, counter(), $list, $unsorted]), "\n";
}
run();

function &rebound(): int { static $alias, $kept = 2; return $alias = &$kept; }
$result = &rebound();
++$result;
var_dump(rebound());
