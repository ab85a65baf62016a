<?php // A nested write on two ArrayAccess objects calls offsetGet on the outer and offsetSet on the inner
class Bag implements ArrayAccess {
    public function __construct(public string $name, public array $data = []) {}
    public function offsetExists(mixed $k): bool { return isset($this->data[$k]); }
    public function offsetGet(mixed $k): mixed { echo "$this->name get $k\n"; return $this->data[$k]; }
    public function offsetSet(mixed $k, mixed $v): void { echo "$this->name set $k\n"; $this->data[$k] = $v; }
    public function offsetUnset(mixed $k): void { unset($this->data[$k]); }
    public function __destruct() { echo "free $this->name\n"; }
}
$outer = new Bag("outer$argc", ['child' => new Bag("inner$argc")]);
$outer['child']["k$argc"] = "v$argc";
echo json_encode($outer->data['child']->data), "\n";
unset($outer);
echo "end\n";
