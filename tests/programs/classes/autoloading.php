<?php
// Autoloading, aliases, and variance checks that wait for a class.

function attempt(callable $action): void
{
    try {
        $action();
    } catch (Throwable $error) {
        echo $error::class, ": ", str_replace(__DIR__ . "/", "", $error->getMessage()), "\n";
    }
}

spl_autoload_register($loader = function (string $name): void {
    echo "load $name\n";
    if ($name === "Shelter") {
        class Shelter
        {
            public function adopt(): Shelter
            {
                return new static;
            }
        }
    } elseif ($name === "Kennel") {
        class Kennel extends Shelter
        {
            public function adopt(): Doghouse
            {
                return new Doghouse;
            }
        }
    } elseif ($name === "Doghouse") {
        class Doghouse extends Kennel implements Countable
        {
            public function count(): int
            {
                return 1;
            }
        }
    }
});

echo get_class((new Kennel)->adopt()), "\n";
var_dump(class_exists("Stable"), class_exists("Stable", false), new stdClass instanceof Stable);
var_dump(class_alias("Kennel", "Pound"), new Doghouse instanceof Pound, is_subclass_of("Pound", "Shelter"));
echo implode(",", class_parents("Doghouse")), " ", implode(",", class_implements("Doghouse")), "\n";
var_dump(method_exists("pound", "ADOPT"), is_a("Doghouse", "Shelter"), get_parent_class("Pound"));
attempt(function () {
    class Barn extends Stable {}
});
var_dump(class_exists("Barn", false), spl_autoload_unregister($loader), spl_autoload_functions());
attempt(fn() => new Stable);
