<?php // A foreach body echoes one element of each row with no concatenation
$rows = [];
for ($n = 0; $n < 5; $n++) {
    $rows[] = [$n, "<$n>"];
}
foreach ($rows as $row) {
    echo $row[1];
}
echo "\n";
