<?php // A character read from a string inside a temporary nullable array stays valid
function words(int $n): ?array {
    return $n < 0 ? null : [chr(97 + $n) . chr(65 + $n) . $n];
}
$letters = '';
for ($i = 0; $i < 6; $i++) {
    $letters .= words($i * $argc)[0][1];
}
echo $letters, "\n";
