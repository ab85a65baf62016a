<?php // A fresh object or array passed to a mixed parameter is freed when the call returns
class Probe {
    public function __construct(public string $id) {}
    public function __destruct() { echo "[free {$this->id}]"; }
}
function kind(mixed $anything): string { return get_debug_type($anything); }
for ($k = 0; $k < 2; $k++) {
    $first = kind(new Probe("bare$k"));
    $second = kind(['wrapped' => new Probe("boxed$k")]);
    echo " $first $second\n";
}
