<?php // A nested write creates a missing inner array silently and stores it in the parent
$slots = [["have$argc"], $argc];
$before = $slots;
$slots[$argc + 4][2] = "made$argc";
$slots["name$argc"]['x'] = "keyed$argc";
$slots[][] = "appended$argc";
echo json_encode($slots), "\n", json_encode($before), "\n";
