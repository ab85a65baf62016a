<?php // Cloning with a property list replaces those values on the copy and frees the copy on a type error
class Probe {
    public function __construct(public string $id) {}
    public function __destruct() { echo "[free {$this->id}]"; }
}
class Order {
    public function __construct(public Probe $item, public int $quantity) {}
    public function __destruct() { echo "[order x$this->quantity]"; }
}
$a = new Order(new Probe("old$argc"), $argc);
$b = clone($a, ['item' => new Probe("new$argc"), 'quantity' => $argc + 1]);
unset($b);
echo " copy gone\n";
try {
    clone($a, ['quantity' => "many$argc"]);
} catch (TypeError $e) {
    echo ' ', $e->getMessage(), "\n";
}
unset($e, $a);
echo " end\n";
