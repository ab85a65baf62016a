<?php
enum Suit
{
    case Hearts;
}

class Table
{
    public static function deal(mixed ...$cards): void
    {
        (new self())->shuffle($cards, 'a secret');
    }

    private function shuffle(array $cards, #[SensitiveParameter] string $seed): void
    {
        debug_print_backtrace();
        echo implode(',', array_keys(debug_backtrace(limit: 1)[0])), "\n";
        array_map(function (int $index) {
            throw new LengthException("card $index", 3);
        }, [1]);
    }
}

try {
    Table::deal(1.0, -2.5, "line\nbreak and a long tail", null, false, [1], new stdClass(), Suit::Hearts, trump: 4);
} catch (LogicException $error) {
    echo $error->getTraceAsString(), "\n", $error->getCode(), ' ', $error->getLine(), "\n";
}

function replaceInFinally(): void
{
    try {
        throw new RuntimeException('first');
    } finally {
        throw new TypeError('second');
    }
}

try {
    replaceInFinally();
} catch (Error $error) {
    echo $error, "\n";
}

foreach ([7, 0.5, "it's", true, null, [], Suit::Hearts, new stdClass()] as $subject) {
    try {
        match ($subject) {};
    } catch (UnhandledMatchError $error) {
        echo $error->getMessage(), "\n";
    }
}

foreach ([1, new stdClass()] as $notThrowable) {
    try {
        throw $notThrowable;
    } catch (Error $error) {
        echo $error->getMessage(), "\n";
    }
}

class Witness
{
    public function __destruct()
    {
        debug_print_backtrace();
    }
}

function leave(bool $throws, string &$note): void
{
    $witness = new Witness();
    if ($throws) {
        throw new Exception();
    }
}

$note = 'as passed';
leave(false, $note);
try {
    leave(true, $note);
} catch (Exception $error) {
    $note = 'changed later';
    echo $error->getTraceAsString(), "\n";
}

throw new DomainException('outer', previous: new Exception());
