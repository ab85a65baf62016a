<?php
class Noisy
{
    public static ?Noisy $kept = null;

    public function __construct(private string $name) {}

    public function __destruct()
    {
        echo "destruct $this->name\n";
    }
}

function leave(): never
{
    static $remembered = new Noisy('static variable');
    $local = new Noisy('local');
    try {
        exit("leaving\n");
    } finally {
        echo "a finally block must not run\n";
    }
}

Noisy::$kept = new Noisy('static property');
$first = new Noisy('first');
$shared = $alias = new Noisy('shared');
$listed = [new Noisy('in an array')];
$last = new Noisy('last');

ob_start(fn(string $text) => strtoupper($text));
register_shutdown_function(function (Noisy $argument) {
    echo "shutdown one\n";
    register_shutdown_function(fn() => throw new Exception('from shutdown three'));
}, new Noisy('argument'));
register_shutdown_function(fn() => print("shutdown two\n"));
set_exception_handler(fn(Throwable $error) => print("handled: {$error->getMessage()}\n"));
leave();
