<?php
// Builds and drops random graphs whose destructors cut links, revive nodes and start collections.
// In the end every node must be gone.
class Node
{
    public static array $kept = [];
    public static array $watched = [];
    public static WeakMap $census;

    public ?Node $next = null;
    public array $items = [];

    public function __construct()
    {
        self::$census[$this] = null;
    }

    public static function keep(?Node $node): void
    {
        self::$kept[mt_rand(0, 9)] = $node;
    }
}

class Meddler extends Node
{
    public function __destruct()
    {
        match (mt_rand(0, 19)) {
            0, 1 => $this->next = null,
            2 => self::keep($this->next),
            3 => self::keep((self::$watched[mt_rand(0, 19)] ?? null)?->get()),
            4 => gc_collect_cycles(),
            default => null,
        };
    }
}

function holding(?Node $node): Generator
{
    try {
        yield $node;
    } finally {
        $node = null;
    }
}

function connect(Node $from, Node $to): void
{
    switch (mt_rand(0, 7)) {
        case 0:
            $from->next = $to;
            break;
        case 1:
            $from->items[mt_rand(0, 3)] = [$to, 'text ' . mt_rand()];
            break;
        case 2:
            $from->items['shared'] = &$to->items;
            break;
        case 3:
            $from->items['closure'] = fn() => $to;
            break;
        case 4:
            Node::$census[$from] = [$to];
            break;
        case 5:
            Node::$watched[mt_rand(0, 19)] = WeakReference::create($to);
            break;
        case 6:
            ($from->items['generator'] = holding($to))->current();
            break;
        default:
            $map = new WeakMap();
            $map[$to] = $from;
            $from->items['map'] = $map;
    }
}

mt_srand(2);
Node::$census = new WeakMap();
for ($step = 0; $step < 60000; $step++) {
    [$from, $to] = [Node::$kept[mt_rand(0, 9)] ?? null, Node::$kept[mt_rand(0, 9)] ?? null];
    if ($from === null || $to === null || mt_rand(0, 3) === 0) {
        Node::keep(mt_rand(0, 2) === 0 ? new Meddler() : new Node());
    } else {
        connect($from, $to);
    }
    if (mt_rand(0, 499) === 0) {
        gc_collect_cycles();
    }
}

$from = $to = null;
echo count(Node::$census) > 0 ? 'some' : 'none', ' before, ';
for ($round = 0; $round < 40; $round++) {
    Node::$kept = [];
    gc_collect_cycles();
}
echo count(Node::$census), ' after';
