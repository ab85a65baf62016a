<?php // Strings made from mixed elements inside an array literal outlive their source
$out = [];
for ($n = 0; $n < 3; $n++) {
    $row = [$n, str_repeat('m', $n + $argc)];
    $out[] = [$row[1] . '', (string) $row[0], "$row[1]" => $row[1]];
}
unset($row);
echo json_encode($out), "\n";
