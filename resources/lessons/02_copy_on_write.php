<?php
$a = range(1, 3);
$b = $a;
$c = $a;

$b[] = 4;
$b[] = 5;
$c[0] = 0;
$a[] = 6;

echo count($a), count($b), count($c), "\n";
