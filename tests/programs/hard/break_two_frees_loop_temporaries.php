<?php // Leaving nested foreach loops with break 2, continue 2 or goto frees the arrays being walked
class Probe {
    public function __construct(public string $id) {}
    public function __destruct() { echo "[free {$this->id}]"; }
}
function batch(string $id): array { return [1, 2, new Probe($id)]; }
foreach (batch("outer$argc") as $x) {
    foreach (batch("inner$x") as $y) {
        if ($x === 1) { continue 2; }
        break 2;
    }
}
echo " after break\n";
foreach (batch("jump$argc") as $x) {
    try { goto done; } finally { echo '[finally]'; }
}
done:
echo " after goto\n";
