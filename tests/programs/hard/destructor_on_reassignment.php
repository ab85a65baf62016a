<?php // On reassignment the old value is destroyed after the new one is built and stored
class Watcher {
    public function __construct(public string $id) { echo "new $id\n"; }
    public function __destruct() {
        echo "free $this->id, slot holds ", $GLOBALS['slot']->id ?? 'nothing', "\n";
    }
}
for ($i = 0; $i < 3; $i++) {
    $slot = new Watcher("w$i");
}
$slot = $slot;
echo "self-assigned\n";
$slot = null;
echo "end\n";
