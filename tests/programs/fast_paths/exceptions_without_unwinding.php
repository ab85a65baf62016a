<?php
// The exceptions that the runtime leaves in flight without unwinding, with their traces.

enum Suit: string
{
    case Hearts = 'H';
}

class Noisy
{
    public function __construct(public string $name) {}

    public function __destruct()
    {
        echo "free $this->name\n";
    }
}

class Magic
{
    public function __get($name)
    {
        throw new LogicException("get $name");
    }

    public function __set($name, $value)
    {
        throw new LogicException("set $name");
    }

    public function __call($name, $arguments)
    {
        throw new LogicException("call $name " . count($arguments));
    }

    public static function __callStatic($name, $arguments)
    {
        throw new LogicException("static $name");
    }
}

function takesInts(int $first, int ...$others)
{
    echo "not reached\n";
}

function fails($argument)
{
    throw new RuntimeException('failed');
}

function failsWhenResumed()
{
    $sent = yield 1;
    throw new RuntimeException("resumed with $sent");
}

function started(): Generator
{
    $generator = failsWhenResumed();
    $generator->current();
    return $generator;
}

$magic = new Magic();
$attempts = [
    fn($zero) => 7 / $zero,
    fn($zero) => 7 / ($zero * -1.0),
    fn($zero) => 7.5 / $zero,
    fn($zero) => 7 % $zero,
    fn($zero) => 7 % ($zero + 0.0),
    fn($zero) => intdiv(7, $zero),
    fn($zero) => array_map('intdiv', [1, 2], [1, $zero]),
    fn($zero) => match ($zero) { 1 => 2 },
    fn($zero) => Suit::from("x$zero"),
    fn($zero) => array_map(Suit::from(...), ['H', 'S']),
    fn($zero) => json_decode('[1,', flags: JSON_THROW_ON_ERROR),
    fn($zero) => json_encode([NAN], JSON_THROW_ON_ERROR),
    fn($zero) => takesInts("x$zero"),
    fn($zero) => takesInts(1, 2, "x$zero", []),
    fn($zero) => takesInts(1, named: "x$zero", other: []),
    fn($zero) => call_user_func('fails', new Noisy('argument')),
    fn($zero) => call_user_func_array('fails', [$zero]),
    fn($zero) => $magic->missing,
    fn($zero) => $magic->missing = new Noisy('value'),
    fn($zero) => $magic->missing(1, 2, 3),
    fn($zero) => Magic::missing(),
    fn($zero) => started()->send('this'),
    fn($zero) => started()->next(),
];
foreach ($attempts as $attempt) {
    // The second round finds the site caches filled.
    for ($round = 0; $round < 2; $round++) {
        try {
            var_dump($attempt($argc - 1));
        } catch (Throwable $error) {
            $functions = array_map(fn($entry) => strtok($entry['function'], ':'), $error->getTrace());
            echo $error::class, ': ', strtok($error->getMessage(), ','), ' in ', implode(' < ', $functions);
            echo $error->getPrevious() ? " after another\n" : "\n";
        }
        unset($error);
    }
}
