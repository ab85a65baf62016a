<?php
// Types on properties, and on the references that they hold.

function attempt(callable $action): void
{
    try {
        $action();
    } catch (Throwable $error) {
        echo $error::class, ": ", str_replace(__DIR__ . "/", "", $error->getMessage()), "\n";
    }
}

class Reading
{
    public int $count;
    public ?float $level = null;
    public int|string $label = 0;
    public ?self $previous = null;
    public static ?int $latest = null;
}

$reading = new Reading;
attempt(fn() => $reading->count);
attempt(function () use ($reading) {
    $alias = &$reading->count;
});
var_dump($reading->count = "12", $reading->level = 3, $reading->label = 1.5);
attempt(fn() => $reading->count = "many");
attempt(fn() => $reading->previous = new stdClass);
attempt(fn() => $reading->previous[] = 1);

$reading->count = PHP_INT_MAX;
attempt(fn() => $reading->count++);

$count = &$reading->count;
attempt(function () use (&$count) {
    $count++;
});
$count = "7";
var_dump($count);
attempt(function () use (&$count) {
    $count = [];
});
attempt(function () use (&$count, $reading) {
    $reading->level = &$count;
});

Reading::$latest = &$count;
unset($reading);
$count = null;
attempt(function () use (&$count) {
    $count[] = 1;
});
$free = 1;
Reading::$latest = &$free;
$count = "anything";
var_dump($count, Reading::$latest);
