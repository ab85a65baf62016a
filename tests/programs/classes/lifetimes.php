<?php
// When destructors run, and which id the next object gets.

function attempt(callable $action): void
{
    try {
        $action();
    } catch (Throwable $error) {
        echo $error::class, ": ", str_replace(__DIR__ . "/", "", $error->getMessage()), "\n";
    }
}

class Noisy
{
    public ?Noisy $next = null;

    public function __construct(public string $name, bool $fails = false)
    {
        if ($fails) {
            throw new RuntimeException("$name was never built");
        }
    }

    public function __destruct()
    {
        echo "drop {$this->name}\n";
    }

    public function __clone()
    {
        $this->name .= " (copy)";
    }
}

$first = new Noisy("first");
$second = new Noisy("second");
$third = new Noisy("third");
unset($first, $third);
echo spl_object_id($a = new stdClass), spl_object_id($b = new stdClass), "\n";

$second->next = new Noisy("tail");
$copy = clone $second;
$second = null;
echo "the copy still holds the tail\n";
$copy = null;

attempt(fn() => new Noisy("broken", true));

class Phoenix
{
    public static ?Phoenix $nest = null;

    public function __destruct()
    {
        echo "rising\n";
        self::$nest = $this;
    }
}
new Phoenix;
var_dump(Phoenix::$nest instanceof Phoenix);
Phoenix::$nest = null;

class Sealed
{
    private function __destruct()
    {
        echo "sealed goes\n";
    }

    public static function cycle(): void
    {
        new self;
    }
}
Sealed::cycle();
attempt(function () {
    new Sealed;
});

$last = new Noisy("last");
echo "end\n";
