<?php
// fmod on special values, and on random floats of all sizes.

$specials = [0.0, -0.0, 1.0, -7.5, 0.1, 3e-308, 5e-324, PHP_FLOAT_MAX, 2.0 ** 64, INF, NAN];
foreach ($specials as $dividend) {
    echo implode(' ', array_map(fn($divisor) => var_export(fmod($dividend, $divisor), true), $specials)), "\n";
}

function randomFloat(): float
{
    return (mt_rand() - 2 ** 30 + mt_rand() / 2 ** 31) * 2.0 ** mt_rand(-1060, 990);
}

mt_srand(11);
$bytes = '';
for ($round = 0; $round < 3000; $round++) {
    $bytes .= pack('ee', fmod(randomFloat(), randomFloat()), fmod(mt_rand() * 6364136223846793005, mt_rand(1, 1 << 30)));
}
echo md5($bytes), "\n";
