<?php // Coercing a mixed temporary that holds an array warns and releases the array
class Probe {
    public function __construct(public string $id) {}
    public function __destruct() { echo "[free {$this->id}]"; }
}
function produce(int $n): mixed {
    return $n > 0 ? ["x$n", new Probe("inner$n")] : $n;
}
$text = 'got ' . produce($argc);
echo " $text\n";
