<?php // A class-typed argument returned by the callee outlives the discarded result
class Probe {
    public function __construct(public string $id) {}
    public function __destruct() { echo "[free {$this->id}]"; }
}
function longer(Probe $left, Probe $right): Probe {
    return strlen($left->id) >= strlen($right->id) ? $left : $right;
}
$short = new Probe("s$argc");
$long = new Probe(str_repeat('l', $argc + 3));
for ($round = 0; $round < 10; $round++) {
    longer($short, $long);
    $winner = longer($long, $short);
}
unset($winner);
echo "$short->id $long->id\n";
unset($long, $short);
echo " end\n";
