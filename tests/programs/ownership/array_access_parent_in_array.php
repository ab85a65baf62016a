<?php // A write to an ArrayAccess object held in an array calls offsetSet only and is seen through a copy of the array
class Bag implements ArrayAccess {
    public array $data = [];
    public function offsetExists(mixed $k): bool { echo "exists $k\n"; return isset($this->data[$k]); }
    public function offsetGet(mixed $k): mixed { echo "get $k\n"; return $this->data[$k]; }
    public function offsetSet(mixed $k, mixed $v): void { echo "set $k\n"; $this->data[$k] = $v; }
    public function offsetUnset(mixed $k): void { unset($this->data[$k]); }
}
$holders = [new Bag(), $argc];
$copy = $holders;
$holders[0]["k$argc"] = str_repeat('v', $argc + 1);
echo "compound\n";
$holders[0]["k$argc"] .= "+$argc";
echo json_encode($copy[0]->data), "\n";
