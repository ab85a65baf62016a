<?php
// An argument that a constructor stores becomes a possible root when the constructor returns.
class Leaf {}

class Holder
{
    public $leaf;

    public function __construct($leaf)
    {
        $this->leaf = $leaf;
    }
}

class Ring
{
    public Ring $next;
    public Leaf $leaf;

    public function __construct(Leaf $leaf)
    {
        $this->leaf = $leaf;
        $this->next = $this;
    }
}

function newRoots(callable $work): int
{
    gc_collect_cycles();
    $before = gc_status()['roots'];
    $kept = $work();
    return intdiv(gc_status()['roots'] - $before, 100);
}

echo newRoots(function () {
    $holders = [];
    for ($i = 0; $i < 100; $i++) {
        $holder = new Holder(new Leaf());
        $holders[] = $holder;
    }
    return $holders;
}), "\n";

echo newRoots(function () {
    $holders = [];
    for ($i = 0; $i < 100; $i++) {
        $holder = new Ring(new Leaf());
        $holders[] = $holder;
    }
    return $holders;
}), "\n";

gc_collect_cycles();
