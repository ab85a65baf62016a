<?php // The partial result of array_map is freed when its callback throws
class Probe {
    public function __construct(public string $id) {}
    public function __destruct() { echo "[free {$this->id}]"; }
}
$mapped = "unchanged$argc";
try {
    $mapped = array_map(function (int $n): Probe {
        if ($n === 3) { throw new RangeException("at $n"); }
        return new Probe("m$n");
    }, range($argc, $argc + 4));
} catch (RangeException $e) {
    echo ' ', $e->getMessage(), "\n";
}
echo $mapped, "\n";
