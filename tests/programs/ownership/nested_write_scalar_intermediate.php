<?php // A nested write through an integer throws, through false is deprecated, and through a string edits a byte
$cells = [$argc, $argc < 0, str_repeat('s', $argc + 2)];
$before = $cells;
try {
    $cells[0][1] = "lost$argc";
} catch (Error $e) {
    echo $e->getMessage(), "\n";
}
$cells[1][1] = "kept$argc";
$cells[2][1] = chr(64 + $argc);
echo json_encode($cells), "\n", json_encode($before), "\n";
