<?php
// Exercises short-lived vector objects with float properties in a ray tracer.

class Vector
{
    public $x;
    public $y;
    public $z;

    public function __construct($x, $y, $z)
    {
        $this->x = $x;
        $this->y = $y;
        $this->z = $z;
    }

    public function plus(Vector $other)
    {
        return new Vector($this->x + $other->x, $this->y + $other->y, $this->z + $other->z);
    }

    public function minus(Vector $other)
    {
        return new Vector($this->x - $other->x, $this->y - $other->y, $this->z - $other->z);
    }

    public function times($factor)
    {
        return new Vector($this->x * $factor, $this->y * $factor, $this->z * $factor);
    }

    public function dot(Vector $other)
    {
        return $this->x * $other->x + $this->y * $other->y + $this->z * $other->z;
    }

    public function unit()
    {
        return $this->times(1 / sqrt($this->dot($this)));
    }
}

final class Sphere
{
    public function __construct(public readonly Vector $centre, public readonly float $radius) {}

    public function distance(Vector $origin, Vector $direction): ?float
    {
        $offset = $this->centre->minus($origin);
        $along = $offset->dot($direction);
        $square = $this->radius ** 2 - $offset->dot($offset) + $along * $along;
        return $square < 0 || $along < 0 ? null : $along - sqrt($square);
    }
}

function trace(array $spheres, Vector $origin, Vector $direction, int $depth): float
{
    $nearest = null;
    $shortest = INF;
    foreach ($spheres as $sphere) {
        $distance = $sphere->distance($origin, $direction);
        if ($distance !== null && $distance > 1e-6 && $distance < $shortest) {
            $nearest = $sphere;
            $shortest = $distance;
        }
    }
    if ($nearest === null) {
        return 0.2 + 0.1 * abs($direction->y);
    }
    $point = $origin->plus($direction->times($shortest));
    $normal = $point->minus($nearest->centre)->unit();
    $light = max(0.0, $normal->dot(new Vector(0.6, 0.8, 0)));
    if ($depth === 0) {
        return $light;
    }
    $bounce = $direction->minus($normal->times(2 * $direction->dot($normal)));
    return 0.6 * $light + 0.4 * trace($spheres, $point, $bounce, $depth - 1);
}

$size = (int) ($argv[1] ?? 400);
$spheres = [];
for ($i = 0; $i < 9; $i++) {
    $spheres[] = new Sphere(new Vector(($i % 3 - 1) * 2.2, (intdiv($i, 3) - 1) * 2.2, 7 + $i % 2), 1.0);
}
$eye = new Vector(0, 0, 0);
$total = 0;
for ($row = 0; $row < $size; $row++) {
    for ($column = 0; $column < $size; $column++) {
        $direction = (new Vector($column / $size - 0.5, $row / $size - 0.5, 1))->unit();
        $total += (int) floor(255 * min(1.0, trace($spheres, $eye, $direction, 3)));
    }
}
echo "brightness: $total\n";
