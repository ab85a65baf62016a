<?php // An explicit string cast of a mixed temporary gives an independent string for every scalar type
function values(int $n): array {
    return ["s$n", $n * 7, $n / 4, $n > 0, $n < 0, null];
}
$source = values($argc);
$out = [];
for ($i = 0; $i < 6; $i++) {
    $text = (string) $source[$i];
    $text .= '|';
    $out[] = $text . (string) values($argc + 1)[$i];
}
echo json_encode($out), "\n", json_encode($source), "\n";
