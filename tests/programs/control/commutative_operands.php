<?php
// PHP swaps the operands of a commutative operator by their kind, which a program can observe.
class Loud
{
    public function __construct(public string $name) {}
    public function __clone() { $this->name .= "'"; }
    public function __destruct() { echo "~$this->name "; }
}

function rows(): array { return []; }

$kept = new Loud('kept');
var_dump(clone $kept === new Loud('new'));
var_dump(new Loud('left') == new Loud('right'));

$rows = [];
$cases = [
    fn() => 2 * $rows,
    fn() => $rows * 2,
    fn() => 2 + $rows,
    fn() => 1.5 * rows(),
    fn() => strlen($kept->name) & rows(),
    fn() => rows() | $kept,
];
foreach ($cases as $case) {
    try {
        $case();
    } catch (TypeError $error) {
        echo $error->getMessage(), "\n";
    }
}
