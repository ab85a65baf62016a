<?php
// Constructs that few other programs use, so that every op passes through the passes.

class Shape
{
    public const SIDES = 4;
    public static $made = 0;
    public function isSameKind($other) { return $other instanceof static; }
}

function constantNamedLater()
{
    echo Shape::{yield}, "\n";
}
constantNamedLater()->send('SIDES');

$shape = new Shape();
$class = 'Shape';
$made = &$class::$made;
$made++;
var_dump(Shape::$made, $shape->isSameKind($shape), $shape instanceof $class, $made <=> 2);
var_dump((object) [...[$made, 2], $class], array_key_exists('made', $GLOBALS));
var_dump(@include __DIR__ . '/no such file.php');
try {
    (function (&$target) {})([$made][0]);
} catch (Error $error) {
    echo $error->getMessage(), "\n";
}
