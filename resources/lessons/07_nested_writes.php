<?php
$grid = [range(1, 2), range(3, 4), range(5, 6)];
$saved = $grid;

$grid[0][0] = 8;
$grid[0][1] = 9;

echo $saved[0][0], $grid[0][0], "\n";
