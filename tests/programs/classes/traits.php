<?php
// Traits: precedence, aliases, abstract requirements and state of their own.

function attempt(callable $action): void
{
    try {
        $action();
    } catch (Throwable $error) {
        echo $error::class, ": ", str_replace(__DIR__ . "/", "", $error->getMessage()), "\n";
    }
}

trait Counting
{
    public static int $total = 0;
    public const STEP = 2;

    abstract protected function label(): string;

    public function tick(): string
    {
        static $calls = 0;
        self::$total += self::STEP;
        return $this->label() . ++$calls . " in " . __CLASS__ . " from " . __TRAIT__;
    }

    public function reset(): string
    {
        return "counting reset";
    }
}

trait Resetting
{
    public function reset(): string
    {
        return "resetting reset";
    }

    public function __toString(): string
    {
        return static::class;
    }
}

class Device
{
    protected function label(): string
    {
        return "device ";
    }

    public function reset(): string
    {
        return "device reset";
    }
}

class Clock extends Device
{
    use Counting, Resetting {
        Resetting::reset insteadof Counting;
        Counting::reset as protected softReset;
        tick as tock;
    }
}

class Pedometer extends Device
{
    use Counting;
}

$clock = new Clock;
echo $clock->tick(), "\n", $clock->tick(), "\n", $clock->tock(), "\n", (new Pedometer)->tick(), "\n";
echo Clock::$total, " ", Pedometer::$total, " ", $clock->reset(), " ", $clock, "\n";
var_dump($clock instanceof Stringable);
echo implode(",", get_class_methods($clock)), "\n", implode(",", class_uses($clock)), "\n";
attempt(fn() => $clock->softReset());
attempt(fn() => Counting::STEP);
attempt(fn() => new Counting);
