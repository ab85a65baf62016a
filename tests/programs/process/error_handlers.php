<?php
function show(int $level, string $message, string $file, int $line): bool
{
    echo "[$level] $message, line $line\n";
    return $level !== E_USER_NOTICE;
}

echo $missing;
var_dump(error_get_last()['message']);
error_clear_last();
var_dump(error_get_last());

var_dump(set_error_handler('show'));
echo [][0];
trigger_error('declined by the handler');
trigger_error('taken', E_USER_WARNING);

var_dump(set_error_handler(function (int $level, string $message) {
    echo "inner: $message at level ", error_reporting(), "\n";
    echo $alsoMissing;
}, E_WARNING));
@$quiet = $nothing;
trigger_error('outside the mask', E_USER_DEPRECATED);
restore_error_handler();
var_dump(get_error_handler());

set_error_handler(fn($level, $message, $file, $line) => throw new ErrorException($message, 7, $level, $file, $line));
try {
    $parts = [str_repeat('a', 3), @$undefined];
} catch (ErrorException $error) {
    echo $error->getMessage(), ' ', $error->getSeverity(), ' ', $error->getLine(), "\n";
}
echo error_reporting(), "\n";
set_error_handler(null);

function raiseLevel(): void
{
    error_reporting(E_ALL & ~E_NOTICE);
}
@raiseLevel();
echo error_reporting(), "\n";
trigger_error('hidden');
echo error_get_last()['message'], "\n";
