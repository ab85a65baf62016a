<?php // Temporary objects are destroyed as soon as the operation that uses them is done
class Probe {
    public function __construct(public string $id) {}
    public function __destruct() { echo "[free {$this->id}]"; }
}
class Step extends Probe {
    public function next(): Step { return new Step($this->id . '+'); }
}
function id_of(Probe $p): string { return $p->id; }
new Probe("unused$argc");
echo " one\n";
echo (new Step("s$argc"))->next()->next()->id, " two\n";
echo id_of(new Probe("l$argc")) . id_of(new Probe("r$argc")), " three\n";
if (new Probe("cond$argc")) { echo " four\n"; }
echo [new Probe("x$argc"), new Probe("y$argc")][1]->id, " five\n";
