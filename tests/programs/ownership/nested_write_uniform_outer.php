<?php // A nested write works when every outer element is an array of the same type
$board = [];
for ($y = 0; $y < 3; $y++) {
    $board[] = ["a$y", "b$y"];
}
$before = $board;
$row = $board[2];
$board[2][0] = "moved$argc";
echo json_encode($board), "\n", json_encode($before), "\n", json_encode($row), "\n";
