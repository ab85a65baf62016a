<?php // A by-value foreach over twenty mixed rows builds one string from their elements
$lines = [];
for ($n = 0; $n < 20 * $argc; $n++) {
    $lines[] = [$n, chr(97 + $n) . $n];
}
$text = '';
foreach ($lines as $line) {
    $text .= $line[1] . ';';
}
echo $text, "\n";
