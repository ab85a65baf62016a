<?php
// Reflection passes other types than the direct calls do.
class A { function m($x) { return $x * 3; } }
$a = new A; echo $a->m(2), "\n";
var_dump((new ReflectionMethod('A', 'm'))->invokeArgs($a, [1.5]));
