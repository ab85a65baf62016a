<?php
$rows = [];
for ($i = 0; $i < 2; $i++) {
    $rows[] = [$i, str_repeat('ab', $i + 2)];
}
foreach ($rows as $row) {
    $size = count($row);
    echo $row[1] . "\n";
}
unset($rows, $row);
echo "done\n";
