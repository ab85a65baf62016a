<?php // Destructuring swaps values and can overwrite its own source without freeing anything early
class Probe {
    public function __construct(public string $id) {}
    public function __destruct() { echo "[free {$this->id}]"; }
}
$a = new Probe("a$argc");
$b = str_repeat('b', $argc + 1);
[$a, $b] = [$b, $a];
echo $a, ' ', $b->id, "\n";
$v = ["x$argc", "y$argc", "z$argc"];
$before = $v;
[$v[0], $v[2]] = [$v[2], $v[0]];
echo json_encode([$v, $before]), "\n";
$pair = [["in$argc"], "out$argc"];
[$pair, $rest] = $pair;
echo json_encode([$pair, $rest]), "\n";
[, $b] = [new Probe("skipped$argc"), "plain$argc"];
echo " $b\n";
