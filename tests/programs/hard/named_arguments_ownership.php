<?php // Named arguments are evaluated in call order and freed in parameter order
class Probe {
    public function __construct(public string $id) {}
    public function __destruct() { echo "[free {$this->id}]"; }
}
function make(string $id): Probe { echo "$id "; return new Probe($id); }
function place(Probe $first, ?Probe $second = new Probe('default'), ?Probe $third = null, Probe ...$extra): void {
    echo implode(',', array_keys($extra)), ' ';
}
place(third: make("t$argc"), spare: make("s$argc"), first: make("f$argc"));
echo "\n";
try {
    place(make("p$argc"), ...['first' => make("dup$argc")]);
} catch (Error $e) {
    echo ' ', $e->getMessage(), "\n";
}
