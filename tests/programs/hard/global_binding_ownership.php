<?php // The global keyword binds by reference and unsetting or rebinding the local leaves the global alone
class Probe {
    public function __construct(public string $id) {}
    public function __destruct() { echo "[free {$this->id}]"; }
}
function replace(int $n): void { global $current; $current = new Probe("second$n"); }
function detach(int $n): void { global $current; unset($current); $current = new Probe("local$n"); }
function drop(): void {
    global $current;
    unset($GLOBALS['current']);
    echo "still bound to $current->id ";
}
$current = new Probe("first$argc");
replace($argc);
detach($argc);
echo " $current->id\n";
drop();
echo ' ', isset($current) ? 'set' : 'unset', "\n";
