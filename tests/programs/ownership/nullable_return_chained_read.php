<?php // A two-level read on a nullable array returned by a function works on every call
function lookup(int $n): ?array {
    return $n < 0 ? null : [["id$n", str_repeat('w', $n % 5 + 1)]];
}
$length = 0;
for ($i = 0; $i < 30; $i++) {
    $found = lookup($i * $argc);
    $word = $found[0][1];
    $length += strlen($word);
}
echo $length, ' ', $word, ' ', lookup($argc)[0][0], "\n";
