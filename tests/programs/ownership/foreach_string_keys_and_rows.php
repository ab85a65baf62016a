<?php // A foreach with string keys binds key and row and both stay valid afterwards
$byName = [];
for ($n = 0; $n < 3; $n++) {
    $byName[str_repeat('k', $n + $argc)] = [$n, "val$n"];
}
foreach ($byName as $name => $row) {
    echo $name . ' => ' . $row[1] . "\n";
}
unset($byName);
echo $name . ' ' . $row[1] . "\n";
