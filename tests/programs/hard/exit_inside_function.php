<?php // Exit inside a function frees locals frame by frame, skips finally, then runs shutdown functions
class Probe {
    public function __construct(public string $id) {}
    public function __destruct() { echo "free {$this->id}\n"; }
}
function inner(int $n): void {
    $deep = new Probe("inner$n");
    try {
        exit("leaving$n\n");
    } finally {
        echo 'finally must not run';
    }
}
function outer(int $n): array {
    $mid = new Probe("outer$n");
    return [new Probe("temporary$n"), inner($n)];
}
$top = new Probe("global$argc");
register_shutdown_function(function () { echo "shutdown\n"; });
outer($argc);
echo 'not reached';
