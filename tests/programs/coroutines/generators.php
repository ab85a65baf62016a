<?php
// Sending, throwing, delegating and abandoning.

class Probe {
    public function __construct(public string $id) {}
    public function __destruct() { echo "[free {$this->id}]"; }
}

function inner(Probe $held) {
    try {
        $received = yield 'a' => 1;
        echo "got $received\n";
        yield 2;
    } catch (DomainException $e) {
        echo "inner caught {$e->getMessage()} in {$e->getTrace()[0]['function']}\n";
    } finally {
        echo "inner ends\n";
    }
    return 'result';
}

function outer() {
    echo yield from inner(new Probe('held')), "\n";
    yield from ['x' => 3, 4];
    yield from new ArrayIterator([5]);
    return [new Probe('waiting'), yield 6][1];
}

function failure() { return new DomainException('thrown in'); }

$generator = outer();
echo $generator->key(), $generator->current(), "\n";
echo $generator->send('sent'), "\n";
echo $generator->throw(failure()), "\n";
for (; $generator->current() !== 6; $generator->next()) {
    echo $generator->key(), '=>', $generator->current(), ' ';
}
$generator->send('last');
var_dump($generator->valid(), $generator->getReturn());

$abandoned = outer();
$abandoned->current();
$abandoned = null;
$unstarted = inner(new Probe('unstarted'));
$unstarted = null;
echo "\n";

function &slots(array &$values) {
    foreach ($values as &$value) {
        yield $value;
    }
}
$values = [1, 2];
foreach (slots($values) as &$slot) {
    $slot *= 10;
}
echo implode(',', $values), "\n";

function descend(int $depth) {
    if ($depth > 0) {
        yield from descend($depth - 1);
    }
    yield $depth;
}
echo array_sum(iterator_to_array(descend(5000), false)), "\n";

function source() { yield 1; yield 2; yield 3; return 4; }
function consumer($source) { yield yield from $source; }
$source = source();
[$left, $right] = [consumer($source), consumer($source)];
for ($round = 0; $round < 3; $round++) {
    foreach ([$left, $right] as $each) {
        echo $each->current() ?? 'end', ' ';
        $each->next();
    }
}

try {
    foreach ($generator as $ignored) {}
} catch (Exception $e) {
    echo $e->getMessage(), "\n";
}

function looping() {
    $variable = new Probe('variable');
    foreach ([1, new Probe('subject')] as $item) {
        yield $item;
    }
}
looping()->current();
echo "\n";
