<?php
$rows = [];
for ($i = 0; $i < 2; $i++) {
    $rows[] = [$i, "name-$i"];
}
foreach ($rows as $row) {
    $size = count($row);
    echo $row[1] . "\n";
}
unset($rows, $row);
echo "done\n";
