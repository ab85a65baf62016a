<?php // A nullsafe chain skips its remaining arguments and frees the temporaries already made
class Probe {
    public function __construct(public string $id) {}
    public function __destruct() { echo "[free {$this->id}]"; }
}
class Node extends Probe {
    public function child(bool $has): ?Node { return $has ? new Node("$this->id.c") : null; }
    public function tag(Probe $p): array { return ["$this->id/$p->id"]; }
}
function argument(int $n): Probe { echo '[evaluated]'; return new Probe("arg$n"); }
for ($i = 0; $i < 2; $i++) {
    $tag = (new Node("n$i"))->child($i === $argc)?->tag(argument($i))[0];
    echo ' ', var_export($tag, true), "\n";
}
