<?php
// Values whose only other holder goes away while an expression still needs them.

class Loud
{
    public function __construct(public string $name) {}
    public function __destruct() { echo "destruct $this->name\n"; }
    public function forget() { global $held; $held = null; echo "still in $this->name\n"; }
    public function __toString() { global $text; $text = 'replaced'; return $this->name; }
}

$held = new Loud('global');
$held->forget();
echo "after the call\n";

$text = str_repeat('t', 3);
echo $text . new Loud('operand'), "\n";

function loopOverReplaced()
{
    $items = [new Loud('a'), new Loud('b')];
    foreach ($items as $item) {
        $items = null;
        echo "visit $item->name\n";
    }
    echo "loop done\n";
}
loopOverReplaced();

function loopOverWritten($n)
{
    $items = range(1, $n);
    foreach ($items as $key => $item) {
        $items[$key + 1] = $item * 10;
    }
    $copy = $items;
    $items[0] = $items;
    return [$copy, count($items[0])];
}
echo json_encode(loopOverWritten(3)), "\n";

function pick($first)
{
    $a = new Loud('first');
    $b = new Loud('second');
    if ($first) {
        return $a;
    }
    return $b;
}
echo pick(true)->name, "\n";
echo pick(false)->name, "\n";

function pair($x, $y) { echo "in pair\n"; }
function replacedArgument()
{
    $x = new Loud('argument');
    pair($x, $x = null);
    $weak = WeakReference::create($x = new Loud('weak'));
    $x = 1;
    var_dump($weak->get());
}
replacedArgument();

function makeList() { return [new Loud('counted')]; }
echo count(makeList()), "\n";
var_dump(is_object(new Loud('tested')));

function measure($value) { return [is_string($value) ? strlen($value) . ord($value[0]) : count($value), $value ? 'yes' : 'no']; }
echo json_encode([measure(str_repeat('x', 4)), measure([1, 2])]), "\n";

set_error_handler(function () { $GLOBALS['table'] = null; });
$table = ['k' => str_repeat('v', 2)];
var_dump($table['missing'], $table);
restore_error_handler();

function unwindInOrder()
{
    foreach ([0, new Loud('outer subject')] as $zero) {
        foreach ([0, new Loud('inner subject')] as $zero) {
            [new Loud('temporary'), pair(new Loud('pending argument'), intdiv(1, $zero))];
        }
    }
}
try {
    unwindInOrder();
} catch (DivisionByZeroError) {
    echo "caught\n";
}
