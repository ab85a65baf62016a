<?php
// Each operator on each pair of types, with its diagnostics.

set_error_handler(function (int $level, string $message) {
    echo '<', $level, ':', dechex(crc32($message) & 0xff), '>';
});
$values = [null, true, 0, -7, PHP_INT_MAX, PHP_INT_MIN, 1.5, NAN, 1e30, '', '3', ' 1e1 ', '2x', 'abc', [1], new stdClass()];
$operators = [
    '+' => fn($a, $b) => $a + $b, '*' => fn($a, $b) => $a * $b, '/' => fn($a, $b) => $a / $b,
    '%' => fn($a, $b) => $a % $b, '**' => fn($a, $b) => $a ** $b, '^' => fn($a, $b) => $a ^ $b,
    '<<' => fn($a, $b) => $a << $b, '<=>' => fn($a, $b) => $a <=> $b, '==' => fn($a, $b) => $a == $b,
];
foreach ($operators as $symbol => $apply) {
    foreach ($values as $row => $left) {
        echo "$symbol $row:";
        foreach ($values as $right) {
            try {
                $result = $apply($left, $right);
                echo ' ', is_string($result) ? bin2hex($result) : strtr(var_export($result, true), ["\n" => '']);
            } catch (Error $error) {
                echo ' !', dechex(crc32($error->getMessage()) & 0xff);
            }
        }
        echo "\n";
    }
}
