<?php // Mixed elements can be interpolated in quoted strings and heredocs
$rows = [];
for ($n = 1; $n <= 2; $n++) {
    $rows[] = [$n, "name$n", 'in' => [$n / 4, null]];
}
foreach ($rows as $row) {
    echo "$row[0]:{$row[1]}:{$row['in'][0]}:{$row['in'][1]}.\n";
    echo <<<TEXT
    <{$row[1]}{$row[1]}>

    TEXT;
}
