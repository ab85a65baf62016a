<?php
// The warning shows a key only up to its first NUL.

set_error_handler(fn (int $level, string $message) => print "$message\n");
$array = ['a' => $argc];
foreach (["\0az", "a\0z"] as $key) {
    $array[$key];
    $array[$key]++;
}
