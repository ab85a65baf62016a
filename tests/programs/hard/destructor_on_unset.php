<?php // Unset destroys an object only when its last variable, element, property or reference goes
class Probe {
    public function __construct(public string $id) {}
    public function __destruct() { echo "[free {$this->id}]"; }
}
$plain = new Probe("p$argc");
$alias = &$plain;
$list = ['k' => $plain];
$copy = $list;
$holder = new stdClass();
$holder->item = $plain;
unset($plain); echo '1';
unset($alias); echo '2';
unset($list['k']); echo '3';
unset($holder->item); echo '4';
unset($copy['k']); echo "5\n";
