<?php
// Property hooks, backed and virtual, with inheritance.

function attempt(callable $action): void
{
    try {
        $action();
    } catch (Throwable $error) {
        echo $error::class, ": ", str_replace(__DIR__ . "/", "", $error->getMessage()), "\n";
    }
}

interface Measured
{
    public float $celsius { get; }
}

class Thermometer implements Measured
{
    public float $celsius = 0 {
        set {
            if ($value < -273.15) {
                throw new RangeException("too cold");
            }
            $this->celsius = $value;
        }
    }
    public float $fahrenheit {
        get => $this->celsius * 9 / 5 + 32;
        set(float|int $degrees) {
            $this->celsius = ($degrees - 32) * 5 / 9;
        }
    }
    public array $range {
        get => [0, $this->celsius];
    }
    public string $unit = "C";
}

class Rounded extends Thermometer
{
    public float $fahrenheit {
        get => round(parent::$fahrenheit::get());
    }
    public string $unit {
        get => "[" . parent::$unit::get() . "]";
    }
}

$meter = new Rounded;
$meter->fahrenheit = 212;
$meter->celsius -= 0.3;
$meter->unit = "K";
echo $meter->celsius, " ", $meter->fahrenheit, " ", $meter->unit, "\n";
attempt(fn() => $meter->celsius = -300);
attempt(fn() => $meter->range = []);
attempt(fn() => $meter->range[] = 1);
attempt(function () use ($meter) {
    unset($meter->celsius);
});
var_dump(isset($meter->range), $meter);
echo json_encode($meter), "\n", implode(",", array_keys((array) $meter)), "\n";
foreach ($meter as $name => $value) {
    echo $name, "=", json_encode($value), "\n";
}
