<?php
// Magic methods, and the guards that stop them from calling themselves.

function attempt(callable $action): void
{
    try {
        $action();
    } catch (Throwable $error) {
        echo $error::class, ": ", str_replace(__DIR__ . "/", "", $error->getMessage()), "\n";
    }
}

#[AllowDynamicProperties]
class Record
{
    private array $fields = ["list" => []];
    public int $lazy;

    public function __construct()
    {
        unset($this->lazy);
    }

    public function &__get(string $name): mixed
    {
        echo "get $name\n";
        if ($name === "lazy") {
            $this->lazy = 42;
            return $this->lazy;
        }
        return $this->fields[$name];
    }

    public function __set(string $name, mixed $value): void
    {
        echo "set $name\n";
        if ($name === "real" || $name === "lazy") {
            $this->$name = $value;
        } else {
            $this->fields[$name] = $value;
        }
    }

    public function __isset(string $name): bool
    {
        echo "isset $name\n";
        return isset($this->fields[$name]);
    }

    public function __unset(string $name): void
    {
        echo "unset $name\n";
        unset($this->fields[$name]);
    }

    public function __call(string $name, array $arguments): string
    {
        return $name . json_encode($arguments);
    }

    public static function __callStatic(string $name, array $arguments): string
    {
        return static::class . "::" . $name;
    }

    private function hidden(): string
    {
        return "the method itself";
    }

    public function fromInside(): string
    {
        return $this->hidden() . ", " . self::missing(1);
    }
}

$record = new Record;
$record->count = 1;
$record->count += 2;
$record->list[] = "x";
$record->real = 1;
$record->real++;
var_dump($record->count, $record->list, $record->real, $record->lazy, $record->lazy);
var_dump(empty($record->count), $record->absent ?? "default");
unset($record->count);
var_dump(isset($record->count));
echo $record->hidden(1, flag: true), "\n", $record->fromInside(), "\n", Record::build(), "\n";
echo implode(" ", array_map($record->twice(...), [1, 2])), "\n";
attempt(fn() => $record());
