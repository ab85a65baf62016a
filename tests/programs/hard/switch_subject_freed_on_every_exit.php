<?php // A temporary switch subject is freed on break, continue 2 and return
class Probe {
    public function __construct(public string $id) {}
    public function __destruct() { echo "[free {$this->id}]"; }
}
function route(int $n): string {
    for ($i = 0; $i < 3; $i++) {
        switch ([new Probe("subject$i")]) {
            case []: return 'empty';
            default:
                if ($i === 0) { echo 'continue '; continue 2; }
                if ($i === 1) { echo 'break '; break; }
                echo 'return ';
                return "left$n";
        }
        echo ' after switch ';
    }
    return 'unreached';
}
echo route($argc), "\n";
