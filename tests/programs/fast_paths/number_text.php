<?php
// Numbers to text and back, on both sides of the limits of the quick conversions.
function nest($value, int $depth): string
{
    return $depth === 0 ? "<$value>" : "$depth:$value" . nest($value, $depth - 1) . $value;
}

set_error_handler(function ($level, $message) {
    echo "($message) ";
});
foreach ([0, -1, 9, 10, PHP_INT_MAX, PHP_INT_MIN, -0.0, 0.001, 1e9, 1 / 3, NAN, true, null, 's', []] as $value) {
    echo nest($value, 2), "\n";
}
for ($power = 1; is_int($power); $power *= 10) {
    echo $power - 1, ' ', -$power, sprintf(' %03d %d', $power, $power - 1), "\n";
}

foreach ([14, 17, 12, 5, 40] as $precision) {
    ini_set('precision', $precision);
    mt_srand(3);
    $text = '';
    for ($i = 0; $i < 2000; $i++) {
        $real = mt_rand(0, 10 ** ($i % 15)) / 10 ** mt_rand(0, 6) + ($i % 7 ? 0.0 : 0.005);
        $fixed = sprintf('%.' . $i % 9 . 'f', $real);
        $text .= "$real $fixed " . json_encode([$real, $fixed + 0, json_decode($fixed)]) . number_format($real, 2);
    }
    echo md5($text), "\n";
}

foreach (['0', '-0', '-7', '007', '1,2', '9223372036854775807', '9223372036854775808', '-9223372036854775809', '1.', '-'] as $key) {
    $table = [$key => 1, 'other' => 2];
    echo json_encode([array_key_first($table), isset($table[$key]), is_numeric($key)]), "\n";
}
