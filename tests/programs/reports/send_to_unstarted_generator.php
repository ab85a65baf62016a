<?php // Sending to an unstarted generator runs to the first yield and delivers the value there
function collector(): Generator {
    $parts = [];
    while (true) {
        $parts[] = yield 'have:' . implode('+', $parts);
    }
}
$sink = collector();
for ($k = 0; $k < 3; $k++) {
    echo $sink->send(str_repeat(chr(120 + $k), $argc + 1)), "\n";
}
