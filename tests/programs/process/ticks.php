<?php
// Which statements tick, and the functions that ticks call.

function line(string $mark) { echo $mark, debug_backtrace()[0]['line'], ' '; }
function silent() { echo 'silent '; }

register_tick_function('line', '@');
declare(ticks=1) {
    $count = 0;
    if ($count) { $count++; }
    if (!$count) { $count++; } else { }
    while ($count < 3) { $count++; }
    foreach ([1, 2] as $element) echo $element;
    switch ($count) { case 3: $count++; }
    switch ($count + 1) { case 5: $count++; }
    try { silent(); } catch (Error) { silent(); }
    try { silent(); } finally { silent(); }
    label: ;
    $closure = function () { static $kept; unset($kept); return 1; };
    $closure();
    function conditional() { global $count; }
    conditional();
}
echo "\n";

declare(ticks=3);
class TopLevel {}
for ($count = 0; $count < 7; ++$count) {
    echo '.';
}
unregister_tick_function('line');
$stubborn = function () use (&$stubborn) {
    try {
        unregister_tick_function($stubborn);
    } catch (Error $error) {
        echo "\n", $error->getMessage(), "\n";
    }
};
register_tick_function($stubborn);
echo 'a'; echo 'b'; echo 'c';
unregister_tick_function($stubborn);
$stubborn = null;
try {
    register_tick_function(function () { static $calls = 0; if (++$calls === 1) { throw new Exception('from a tick'); } });
    echo 'd'; echo 'e'; echo 'f'; echo 'g';
} catch (Exception $exception) {
    echo $exception->getMessage(), "\n";
}
