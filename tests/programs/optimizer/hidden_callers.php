<?php
// Functions and methods that direct calls pass only ints, and that other callers pass other things.

function twice($x) { return $x + $x; }
function viaString($x) { return $x * 2; }
function viaCallback($x) { return $x - 1; }
function viaClosure($x) { return $x + 1; }
function viaNames($a, $b = 2) { return $a * $b; }

class Meter
{
    public function scale($x) { return $x * 10; }
    public function shift($x) { return $x + 10; }
    public static function half($x) { return $x / 2; }
}

class Text
{
    public function scale($x) { return str_repeat('ab', $x); }
}

trait Greets
{
    public function greet($x) { return $x + 1; }
}

class Greeter
{
    use Greets { greet as welcome; }
}

var_dump(twice(2), viaString(2), viaCallback(2), viaClosure(2), viaNames(2));
$meter = new Meter();
var_dump($meter->scale(1), $meter->shift(1), Meter::half(4), (new Greeter())->greet(1));

var_dump(twice(...[[1]]));
var_dump(array_map('viaCallback', [1.5, '7']));
var_dump(viaClosure(...)(0.5), viaNames(b: 1.5, a: '3'));
var_dump($meter->shift(...[0.25]), (new Greeter())->welcome(1.5));
foreach ([$meter, new Text()] as $scaler) {
    var_dump($scaler->scale(2));
}
