<?php
// A value that was read with no retain must survive whatever frees its container before its last use.
class Probe {
    public $next;
    public array $items = [];
    public function __construct(public string $name) {}
    public function __destruct() { echo "[free $this->name]"; }
    public function drop(array &$holder) { $holder = []; echo "still $this->name "; }
    public function adopt($other) { $this->next = $other; }
}

function callOnElement() {
    $holder = [new Probe('element')];
    $holder[0]->drop($holder);
    echo "after\n";
}
callOnElement();

function readWhileHandlerClears() {
    $rows = [['a' => str_repeat('x', 3)]];
    set_error_handler(function () use (&$rows) { $rows = null; });
    echo $rows[0]['a'] . $rows[0]['missing'], "\n";
    restore_error_handler();
}
readWhileHandlerClears();

function storeIntoItself(int $passes) {
    $list = [$passes];
    for ($i = 0; $i < $passes; $i++) {
        $copy = $list;
        $list[0] = $list;
        $list[1] = $copy[0];
    }
    return json_encode($list);
}
echo storeIntoItself(3), "\n";

function walk(int $length) {
    $head = null;
    for ($i = 0; $i < $length; $i++) {
        $node = new Probe("n$i");
        $node->adopt($head);
        $head = $node;
    }
    unset($node);
    while ($head !== null) {
        $head = $head->next;
        echo '.';
    }
    echo "\n";
}
walk(3);

function appendToItself(string $text) {
    for ($i = 0; $i < 3; $i++) {
        $before = $text;
        $text .= $text;
        $text .= $before[0];
    }
    return "$before $text";
}
echo appendToItself("a$argc"), "\n";

function popThroughReference() {
    $stack = new Probe('stack');
    for ($i = 0; $i < 4; $i++) {
        $stack->items[] = "v$i";
        $stack->items[] = $i;
        $copy = $stack->items;
        echo array_pop($stack->items), count($copy), empty($stack->items) ? 'E' : 'F';
    }
}
popThroughReference();

function cycleThroughThis() {
    $probe = new Probe('cycle');
    $probe->adopt($probe);
}
cycleThroughThis();
echo gc_collect_cycles(), "\n";
