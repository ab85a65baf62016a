<?php
// Short strings at the edges of the quick ways to split, join, compare and count with them.

function show(...$values)
{
    echo implode(' ', array_map(fn($value) => is_array($value) ? json_encode($value) : var_export($value, true), $values)), "\n";
}

foreach (['', ',', 'a', ',a,,bc,', str_repeat(',', 128), str_repeat('a,', 64) . 'b', str_repeat('x', 33) . ',y'] as $text) {
    $pieces = explode(',', $text);
    show(count($pieces), implode(',', $pieces) === $text, trim($text, ','), substr_count($text, ','));
}
show(implode(', ', [PHP_INT_MIN, -1, 0, 'x', 10, PHP_INT_MAX]), implode('', [1, 2.5, true, null]));
show(bin2hex(trim("\0 \xa0x\xff\n")), rtrim('a..', '.'), strpbrk("a\0b", "\0") === "\0b", strpbrk('abc', 'xy'));
show(str_replace(['x', '', 'b', 1], ['1', '2', '3'], 'abc1', $count), $count);

$words = ['', 'a', "a\0", 'abcdefg', 'abcdefgh', 'abcdefghi', 'abcdefgi', "abcdefgh\xff", 'abcdefghijklmnopq', 'b'];
foreach ($words as $left) {
    show(array_map(fn($right) => strcmp($left, $right) <=> 0, $words));
}

foreach ([7, 8, 63, 64, 65, 128, 255, 256] as $length) {
    $text = substr(str_repeat("ab,\0\xac-", 50), 0, $length);
    show(crc32(serialize([explode(',', $text), explode("\0", $text), explode("\xac", $text)])));
}

show(str_replace([',', 'a'], ['a', '-'], 'a,b,', $count), $count, str_replace('x', 'y', 'abc', $count), $count);
show(preg_replace_callback('/(a)(x)?(b+)?/', fn($match) => json_encode($match), 'a ab abb'), preg_replace_callback('/b/', 'count', 'abc'));

$sum = '';
for ($number = 0; $number < 30000000; $number = $number * 10 + 9) {
    foreach ($words as $word) {
        $next = $number + 1;
        $sum = crc32("$sum$word$number") . crc32("$number$word$next") . crc32("$word$word");
    }
    echo "$number<$next ";
}
for ($length = 0; $length < 200; $length++) {
    $sum = hash('sha256', substr(str_repeat($sum, 20), 0, $length)) . crc32($sum);
}
echo $sum, "\n";

foreach (['trim', 'strtoupper', 'missing', fn($text) => "<$text>", 'DateTime::createFromFormat', null] as $callback) {
    try {
        show(array_map($callback, [' a', ' b', 12, ' c']), call_user_func($callback, ' d'));
    } catch (Error $error) {
        echo $error->getMessage(), "\n";
    }
}

$text = '';
for ($length = 0; $length < 12; $length++) {
    $text .= $text . $length;
    echo crc32($text), ' ';
}
echo "\n";

foreach (['12', '012', '1.', '1.50', '999999999999999', '9999999999999999999', '1e2', ' 1', '1 ', '-4'] as $number) {
    show($number + 1, $number * $number, 3 - $number, $number / 2, (int) $number, array_sum([$number, 1, 0.5]));
}
show(array_sum([PHP_INT_MAX, 1, '2']), max([1, 2.5, '3', 2]), min([2.5, NAN, 1.5]), max([1.5, NAN]));
show(bindec('0B' . str_repeat('1', 63)), bindec(str_repeat('1', 65)), hexdec('0x7fffffffffffffff'), octdec('0o17'));
show(round(2.5, 0, PHP_ROUND_HALF_EVEN), round(-3.5, 0, PHP_ROUND_HALF_ODD), round(1.955, 2), round(1e300, 19), round(5e19, -20));

$data = [-5 => 0, 'text' => "a\"b", 123456789012345678 => [1.5, PHP_INT_MAX]];
show(serialize($data), unserialize(serialize($data)) === $data, unserialize('i:007;'), @unserialize('i:;'), unserialize('d:5;'));
