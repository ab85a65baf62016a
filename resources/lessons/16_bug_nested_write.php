<?php
$id = 7;
$table = [[$id, 'old']];

$table[0][1] = 'new';

echo $table[0][1], "\n";
