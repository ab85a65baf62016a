<?php // The middle array of a three-level read is released together with its root
class Probe {
    public function __construct(public string $id) {}
    public function __destruct() { echo "[free {$this->id}]"; }
}
function first_tag(?array $node): string {
    return $node[0][1][0];
}
for ($i = 0; $i < 3; $i++) {
    $tag = first_tag([[$i, ["tag$i", new Probe("p$i")]]]);
    echo " $tag\n";
}
