<?php // A return in finally discards the pending return value or the pending exception
class Probe {
    public function __construct(public string $id) {}
    public function __destruct() { echo "[free {$this->id}]"; }
}
class Loud extends Exception {
    public function __destruct() { echo '[free exception]'; }
}
function choose(int $n): Probe {
    try {
        if ($n % 2) { throw new Loud(); }
        return new Probe("try$n");
    } finally {
        echo 'finally ';
        return new Probe("finally$n");
    }
}
for ($i = 0; $i < 2; $i++) {
    $kept = choose($i * $argc);
    echo " got $kept->id ";
    unset($kept);
    echo "\n";
}
