<?php // A WeakMap frees a value when its key dies, and needs the collector when the value refers to the key
class Probe {
    public function __construct(public string $id) {}
    public function __destruct() { echo "[free {$this->id}]"; }
}
$map = new WeakMap();
$key = new Probe("key$argc");
$map[$key] = [new Probe("value$argc")];
$map[$key][] = "extra$argc";
unset($key);
echo ' ', count($map), "\n";
$key = new Probe("looped$argc");
$map[$key] = [$key];
unset($key);
echo count($map), ' ';
gc_collect_cycles();
echo ' ', count($map), "\n";
