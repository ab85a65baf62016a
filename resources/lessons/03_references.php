<?php
$list = range(1, 2);
$alias = &$list;
unset($alias);

$first = &$list[0];
$copy = $list;
$copy[0] = 8;
$copy[1] = 9;

echo $list[0], $list[1], "\n";
