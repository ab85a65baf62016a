<?php // Values rejected by a parameter, return or property type are freed
class Probe {
    public function __construct(public string $id) {}
    public function __destruct() { echo "[free {$this->id}]"; }
}
class Box { public int $count = 0; }
function takes(Probe $p, int $n): void {}
function gives(int $n): int { return [new Probe("ret$n")]; }
$box = new Box();
for ($i = 0; $i < 3; $i++) {
    try {
        match ($i) {
            0 => takes(new Probe("arg$i"), "word$i"),
            1 => gives($i),
            2 => $box->count = new Probe("prop$i"),
        };
    } catch (TypeError) {
        echo " rejected $i\n";
    }
}
