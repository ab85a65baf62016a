<?php // Chained reads on a non-nullable array keep no extra hold on the inner arrays
class Probe {
    public function __construct(public string $id) {}
    public function __destruct() { echo "[free {$this->id}]"; }
}
function rows(int $n): array {
    return [["a$n", "b$n", new Probe("row$n")]];
}
$data = rows($argc);
$size = 0;
for ($i = 0; $i < 30; $i++) {
    $size += strlen($data[0][$i % 2]);
}
$word = $data[0][1];
unset($data);
echo " $size $word\n";
