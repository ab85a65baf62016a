<?php // After a break the foreach variable keeps the row it stopped on
function rows(int $count): array {
    $out = [];
    for ($n = 0; $n < $count; $n++) {
        $out[] = [$n, "entry$n"];
    }
    return $out;
}
foreach (rows($argc + 4) as $row) {
    echo $row[1] . ' ';
    if ($row[0] === $argc + 1) {
        break;
    }
}
echo 'stopped at ' . $row[1] . "\n";
