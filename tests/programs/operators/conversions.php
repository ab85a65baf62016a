<?php
// Casts, increments and the order of numeric strings.

set_error_handler(function (int $level, string $message) {
    echo "[$message] ";
});
foreach ([NAN, -INF, 1e19, -0.0, 0.1 + 0.2, 1e14, 1e15, 1.5e-7, '1e1000', '-0', '.5', '1.', '0x1A', '9223372036854775808', []] as $value) {
    echo (int) $value, ' ', (float) $value, ' ', (string) $value, ' ', (bool) $value, "\n";
}
foreach ([null, false, PHP_INT_MAX, '', 'Az', 'zz', 'a9', 'a-z', '1.5', []] as $value) {
    try {
        [$up, $down] = [$value, $value];
        var_dump(++$up, --$down);
    } catch (TypeError $error) {
        echo $error->getMessage(), "\n";
    }
}
$pairs = [['1e3', '1000'], ['abc', 'ABC'], ['9223372036854775807', '9223372036854775808'], ['1e999', '2e999'], ['10', '9a']];
foreach ($pairs as [$left, $right]) {
    echo $left <=> $right, ' ';
}
$cycle = [1];
$cycle[] = &$cycle;
$other = [1];
$other[] = &$other;
try {
    var_dump($cycle == $other);
} catch (Error $error) {
    echo $error->getMessage(), "\n";
}
$cycle = $other = null;
