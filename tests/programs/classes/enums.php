<?php
// Enums and class constants, which are computed on first use.

function attempt(callable $action): void
{
    try {
        $action();
    } catch (Throwable $error) {
        echo $error::class, ": ", str_replace(__DIR__ . "/", "", $error->getMessage()), "\n";
    }
}

interface HasSymbol
{
    const UNKNOWN = "?";

    public function symbol(): string;
}

enum Coin: int implements HasSymbol
{
    case Penny = 1;
    case Dime = self::BASE;
    case Dollar = self::BASE ** 2;

    const BASE = 10;
    const SMALLEST = self::Penny;

    public function symbol(): string
    {
        return match ($this) {
            self::Dollar => "$",
            default => self::UNKNOWN,
        };
    }
}

enum Side
{
    case Heads;
    case Tails;
}

var_dump(Coin::from("10"), Coin::tryFrom(3), Coin::SMALLEST, Side::cases());
echo Coin::Dollar->symbol(), Coin::Dime->symbol(), Coin::Dollar->value, Side::Tails->name, "\n";
var_dump(Coin::Penny === Coin::from(1), Coin::Penny < Coin::Dime, Side::Heads instanceof UnitEnum);
var_dump(constant("Side::Tails"), Side::{"Heads"});
attempt(fn() => Coin::from(2));
attempt(fn() => Coin::from("dime"));
attempt(fn() => clone Side::Heads);
attempt(fn() => new Side);
attempt(function () {
    $coin = Coin::Penny;
    $coin->value = 2;
});

class Loop
{
    const FIRST = self::SECOND;
    const SECOND = self::FIRST;
}
attempt(fn() => Loop::FIRST);

class Late
{
    const int SIZE = LATE_SIZE;
    public array $cells = [self::SIZE];
}
attempt(fn() => new Late);
define("LATE_SIZE", 3);
print_r(new Late);
