<?php
// A temporary lives until PHP frees it, even where nothing uses it again.

class Probe {
    public function __construct(public string $id) {}
    public function __destruct() { echo "[free {$this->id}]"; }
}

function take(...$values) {}

function numbers() {
    try {
        yield 1;
        yield 2;
    } finally {
        echo '[generator closed]';
    }
}

try {
    foreach (numbers() as $number) {
        echo 'before the throw ';
        throw new Exception();
    }
} catch (Exception) {
    echo " caught\n";
}

function firstOf() {
    foreach (numbers() as $number) {
        return print 'result first ';
    }
}
firstOf();
echo "\n";

try {
    take(new Probe('argument'), throw new Exception(print 'making it '));
} catch (Exception) {
    echo " caught\n";
}

switch ([new Probe('subject')]) {
    default:
        echo 'in the switch ';
}
echo "\n";

[$a, $b] = [new Probe('a'), new Probe('b')];
[$a, $b] = [$b, null];
echo " swapped\n";

[, $second] = [new Probe('skipped'), 2];
echo " destructured $second\n";
echo $a = 'assigned', "\n";
