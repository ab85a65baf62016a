<?php
// What remains of a removed element: the next key, and the positions that array_rand draws from.
$far = [];
$far[8] = 'x';
unset($far[8]);
$far[2] = 'y';
$far[] = 'z';
echo json_encode($far), "\n";

$sparse = [1, 2, 3, 4, 5];
$sparse[17] = 'x';
unset($sparse[17]);
$sparse[6] = 'y';
$sparse[] = 'z';
echo json_encode($sparse), "\n";

$emptied = [1, 2];
unset($emptied[0], $emptied[1]);
$mapped = array_map(fn($value) => $value, $emptied);
$mapped[] = 'z';
echo json_encode($mapped), "\n";

mt_srand(3);
$digits = range(0, 9);
unset($digits[3], $digits[9]);
for ($draw = 0; $draw < 8; $draw++) {
    echo array_rand($digits);
}
echo "\n";
