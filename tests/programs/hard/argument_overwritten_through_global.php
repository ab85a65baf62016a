<?php // A by-value argument stays valid while the callee overwrites the global it came from
class Probe {
    public function __construct(public string $id) {}
    public function __destruct() { echo "[free {$this->id}]"; }
}
function consume(string $text, array $list, Probe $object): void {
    $GLOBALS['text'] .= 'tail';
    $GLOBALS['list'][0] = 'edited';
    $GLOBALS['text'] = $GLOBALS['list'] = $GLOBALS['object'] = null;
    $filler = str_repeat('#', strlen($text));
    echo "$text $list[0] $object->id $filler ";
}
$text = str_repeat('t', $argc + 4);
$list = ["item$argc"];
$object = new Probe("obj$argc");
consume($text, $list, $object);
echo " end\n";
