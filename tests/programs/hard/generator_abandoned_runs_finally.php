<?php // Dropping a suspended generator runs its finally block and frees its locals
class Probe {
    public function __construct(public string $id) {}
    public function __destruct() { echo "[free {$this->id}]"; }
}
function lines(Probe $file): Generator {
    $buffer = new Probe("buffer of $file->id");
    try {
        foreach (range(1, 5) as $n) { yield "line$n"; }
    } finally {
        echo '[finally]';
    }
}
foreach (lines(new Probe("a$argc")) as $line) {
    if ($line === 'line2') { break; }
}
echo " after break\n";
$held = lines(new Probe("b$argc"));
echo $held->current();
$held = null;
echo " after null\n";
lines(new Probe("c$argc"));
echo " never started\n";
