<?php // A variable that takes a different type on each iteration frees each old value
class Probe {
    public function __construct(public string $id) {}
    public function __destruct() { echo "[free {$this->id}]"; }
}
$v = null;
for ($i = 0; $i < 8; $i++) {
    $v = match (true) {
        $v === null => $i + $argc,
        is_int($v) => $v / 2,
        is_float($v) => "f$v",
        is_string($v) => [$v, new Probe("in_array$i")],
        is_array($v) => new Probe($v[0]),
        is_object($v) => fn() => $i,
    };
    echo get_debug_type($v), "\n";
    if ($v instanceof Closure) { $v = null; }
}
