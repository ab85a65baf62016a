<?php // A by-value foreach over rows concatenates one element of each row
$people = [];
for ($n = 0; $n < 4; $n++) {
    $people[] = ["role$n", str_repeat('x', $n + $argc)];
}
foreach ($people as $person) {
    echo '<' . $person[1] . ">\n";
}
