<?php // A temporary match subject is freed after a chosen arm and after an unhandled match
class Probe {
    public function __construct(public string $id) {}
    public function __destruct() { echo "[free {$this->id}]"; }
}
function arm(string $s): string { echo "arm $s "; return $s; }
$r = match (new Probe("subject$argc")) {
    new Probe("case$argc") => arm('same'),
    default => arm("default$argc"),
};
echo " $r\n";
try {
    echo match (new Probe("lonely$argc")) { null => 'null' };
} catch (UnhandledMatchError $e) {
    echo ' ', $e->getMessage(), "\n";
}
