<?php // A nullable array result is released when overwritten or discarded without being read
class Probe {
    public function __construct(public string $id) {}
    public function __destruct() { echo "[free {$this->id}]"; }
}
function fetch(int $n): ?array {
    return $n % 3 === 2 ? null : [["v$n", new Probe("r$n")]];
}
for ($i = 0; $i < 4; $i++) {
    $held = fetch($i * $argc);
    echo " stored $i\n";
}
fetch($argc + 5);
echo " discarded\n";
unset($held);
echo " end\n";
