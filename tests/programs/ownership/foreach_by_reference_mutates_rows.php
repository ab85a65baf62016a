<?php // A by-reference foreach changes the rows in place and leaves an earlier copy alone
$rows = [];
for ($n = 0; $n < 3; $n++) {
    $rows[] = [$n, "cell$n"];
}
$before = $rows;
foreach ($rows as $n => &$row) {
    $row[1] = $row[1] . '*';
    echo $rows[$n][1] . ' ';
}
$row[0] = "last$argc";
unset($row);
echo "\n", json_encode($rows), "\n", json_encode($before), "\n";
