<?php // A nested write made in a function is visible in its result and not in the caller's argument
function build(int $n): array {
    $local = [["a$n", "b$n"], $n];
    $local[0][1] = str_repeat('z', $n + 1);
    return $local;
}
function relabel(array $data, int $n): array {
    $data[0][0] = "new$n";
    return $data;
}
$first = build($argc);
$second = relabel($first, $argc + 1);
echo json_encode($first), "\n", json_encode($second), "\n";
echo json_encode(relabel(build($argc + 2), $argc)), "\n";
