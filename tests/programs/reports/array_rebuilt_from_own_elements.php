<?php // An array can be replaced by a literal computed from its own elements
$pair = [1071, 462];
$steps = 0;
while ($pair[1] !== 0 && $steps++ < 20) {
    $pair = [$pair[1], $pair[0] % $pair[1]];
    echo implode('/', $pair), "\n";
}
$words = ['a', 'b'];
for ($k = 0; $k < $argc + 3; $k++) {
    $words = [$words[1], $words[0] . $words[1]];
}
echo implode(' ', $words), "\n";
