<?php // A static variable keeps its value between calls and a returned copy does not follow later writes
class Probe {
    public function __construct(public string $id) {}
    public function __destruct() { echo "[free {$this->id}]"; }
}
function history(string $entry): array {
    static $seen = [];
    $seen[] = $entry;
    return $seen;
}
function remember(?Probe $p): void {
    static $last = new Probe('initial');
    $last = $p;
}
$one = history("a$argc");
$two = history("b$argc");
$one[] = 'mine';
echo json_encode([$one, $two, history("c$argc")]), "\n";
remember(new Probe("x$argc"));
remember(new Probe("y$argc"));
remember(null);
echo " end\n";
