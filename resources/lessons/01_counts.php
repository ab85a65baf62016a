<?php
$number = 3;
$dash = "-";
$first = str_repeat($dash, $number);
$second = $first;
$third = $second;
$list = [$first];
$second = null; // <- here

unset($first, $third);
echo $list[0], "\n";
$list = null;
