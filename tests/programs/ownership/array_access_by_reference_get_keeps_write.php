<?php // A nested write through a by-reference offsetGet lands without calling offsetSet
class Bag implements ArrayAccess {
    public function __construct(public array $data) {}
    public function offsetExists(mixed $k): bool { return isset($this->data[$k]); }
    public function &offsetGet(mixed $k): mixed { echo "get $k\n"; return $this->data[$k]; }
    public function offsetSet(mixed $k, mixed $v): void { echo "set $k\n"; $this->data[$k] = $v; }
    public function offsetUnset(mixed $k): void { unset($this->data[$k]); }
}
$source = ['row' => ["old$argc", $argc]];
$bag = new Bag($source);
$bag['row'][0] = "new$argc";
$bag['fresh'][] = "made$argc";
echo json_encode($bag->data), "\n", json_encode($source), "\n";
