<?php
// A loop by reference follows its array through changes, copies and reorganization.
function walk(string $label, array $array, callable $change): void
{
    echo $label, ':';
    $step = 0;
    foreach ($array as $key => &$value) {
        echo " $key=$value";
        $change($array, $step++);
    }
    unset($value);
    echo ' ', json_encode($array), "\n";
}

$letters = ['a' => 1, 'b' => 2, 'c' => 3, 'd' => 4];
foreach ([[1, 2, 3, 4], $letters] as $start) {
    walk('append', $start, function (&$a, $n) { if ($n < 9) { $a[] = $n; } });
    walk('unset next', $start, function (&$a, $n) { unset($a[2], $a['c']); });
    walk('pop and push', $start, function (&$a, $n) { if ($n === 3) { array_pop($a); $a[] = 9; } });
    walk('shift', $start, function (&$a, $n) { array_shift($a); });
    walk('unshift', $start, function (&$a, $n) { if ($n === 1) { array_unshift($a, 7, 8); } });
    walk('splice', $start, function (&$a, $n) { if ($n === 1) { array_splice($a, 0, 1, [7, 8, 9]); } });
    walk('sort', $start, function (&$a, $n) { if ($n === 1) { rsort($a); } });
    walk('replace', $start, function (&$a, $n) { if ($n === 1) { $a = range(7, 8); } });
    walk('copy and write', $start, function (&$a, $n) { $copy = $a; $a['x'] = $n; });
    walk('close gaps', $start, function (&$a, $n) {
        if ($n < 20) {
            unset($a[array_key_first($a)]);
            $a["n$n"] = $n;
        }
    });
}

$rows = [1, 2];
foreach ($rows as &$outer) {
    foreach ($rows as &$inner) {
        $inner += $outer;
    }
}
unset($outer, $inner);
$copy = $rows;
$copy[0] = 'a lone reference is copied as a value';
echo json_encode([$rows, $copy]), "\n";

class Account
{
    public int $balance = 1;
    protected $owner = 'ann';
    private $pin = 1234;

    public function names(): array
    {
        foreach ($this as $name => $value) {
            $names[] = $name;
        }
        return $names;
    }
}
$account = new Account();
echo json_encode($account->names()), "\n";
foreach ($account as $name => &$value) {
    try {
        $value = 'many';
    } catch (TypeError $error) {
        echo $name, ': ', $error->getMessage(), "\n";
    }
}
