<?php
// Readonly properties, and the one more write that a clone gets.

function attempt(callable $action): void
{
    try {
        $action();
    } catch (Throwable $error) {
        echo $error::class, ": ", str_replace(__DIR__ . "/", "", $error->getMessage()), "\n";
    }
}

readonly class Route
{
    public function __construct(public string $name, public array $stops, public stdClass $notes) {}

    public function __clone()
    {
        $this->notes = clone $this->notes;
        attempt(fn() => $this->notes = new stdClass);
    }

    public function renamed(string $name): static
    {
        return clone($this, ["name" => $name]);
    }
}

$route = new Route("coast", ["a"], new stdClass);
$route->notes->weather = "fair";
attempt(fn() => $route->name = "inland");
attempt(fn() => $route->name .= "!");
attempt(fn() => $route->stops[] = "b");
attempt(fn() => $route->extra = 1);
attempt(function () use ($route) {
    unset($route->name);
});
attempt(function () use ($route) {
    foreach ($route as &$field) {
    }
});
attempt(fn() => $route->__construct("again", [], new stdClass));
attempt(fn() => clone($route, ["name" => "outside"]));

$inland = $route->renamed("inland");
$inland->notes->weather = "wet";
echo $route->name, " ", $route->notes->weather, ", ", $inland->name, " ", $inland->notes->weather, "\n";
