<?php // Each stage of a pipe frees its input before the next stage runs
class Probe {
    public function __construct(public string $id) {}
    public function __destruct() { echo "[free {$this->id}]"; }
}
function advance(Probe $p): Probe { echo "stage($p->id)"; return new Probe($p->id . '+'); }
$name = new Probe("p$argc") |> advance(...) |> advance(...) |> (fn(Probe $p) => $p->id) |> strtoupper(...);
echo " $name\n";
