<?php // Parameters and locals are freed at function exit in order of first appearance and not at last use
class Probe {
    public function __construct(public string $id) {}
    public function __destruct() { echo "[free {$this->id}]"; }
}
function scope(Probe $param, int $n): Probe {
    if ($n < 0) { $late = null; }
    $early = new Probe("early$n");
    $late = new Probe("late$n");
    $out = new Probe("out$n");
    $list = [new Probe("e0_$n"), new Probe("e1_$n")];
    echo $list[0]->id;
    echo ' body done ';
    return $out;
}
$r = scope(new Probe("param$argc"), $argc);
echo " returned\n";
$r = null;
echo " end\n";
