<?php
// Rounding, grouping, bases and seeded random numbers.

// Prints each call with its result or its exception.
function table(string $function, array ...$calls): void
{
    foreach ($calls as $arguments) {
        echo $function, substr(json_encode($arguments, JSON_PARTIAL_OUTPUT_ON_ERROR), 0, 70), ' ';
        try {
            echo addcslashes(serialize($function(...$arguments)), "\0..\37\177..\377"), "\n";
        } catch (Throwable $error) {
            echo $error::class, ': ', $error->getMessage(), "\n";
        }
    }
}

table('round', [2.5], [-0.4], [0.285, 2], [1.955, 2], [1234567, -3], [1e25, -24], [5.055, 400], [2.5, 0, PHP_ROUND_HALF_EVEN], [1, 0, 9]);
foreach (RoundingMode::cases() as $mode) {
    echo $mode->name, ' ', implode(' ', array_map(fn($number) => round($number, 1, $mode), [1.25, -1.35, 1.2, 0.01])), "\n";
}
table('number_format', [1234567.891, 2], [-0.01], [1234.5, 1, '', ' '], [PHP_INT_MAX, -1], [-1550, -2], [0.5], [12, 2, null, null], [1e20]);
table('abs', [PHP_INT_MIN], [-0.0], ['-3']);
table('intdiv', [7, -2], [1, 0], [PHP_INT_MIN, -1]);
table('log', [8, 2], [M_E], [2, 1], [2, 0], [81, 3]);
table('fmod', [-7.5, 2], [1, 0]);
table('base_convert', ['ff', 16, 2], ['zz!', 36, 10], ['ffffffffffffffffff', 16, 10], ['1', 1, 2]);
table('hexdec', ['0xFF'], ['ffffffffffffffff']);
table('decbin', [-1], [0]);
table('intval', ['0b101', 0], ['-0x1f', 16], ['012', 0], ['z', 36], [12.9], ['1e3']);
mt_srand(42);
echo mt_rand(), ' ', mt_rand(1, 6), ' ', mt_rand(0, PHP_INT_MAX), ' ', mt_rand(PHP_INT_MIN, PHP_INT_MAX), ' ';
echo rand(), ' ', rand(1, 1000), ' ', rand(10, 1), ' ', str_shuffle('abcdefgh'), "\n";
table('random_int', [3, 3], [2, 1]);
table('mt_rand', [2, 1], [1]);
