<?php
class Node
{
    public mixed $link = null;
}

class Mortal extends Node
{
    public static ?Mortal $revived = null;

    public function __construct(private string $name) {}

    public function __destruct()
    {
        echo "destruct $this->name\n";
        if ($this->name === 'phoenix') {
            self::$revived = $this;
        }
    }
}

function tie(Node $left, Node $right): void
{
    $left->link = [$right];
    $right->link = $left;
}

tie(new Node(), new Node());
echo 'objects and an array: ', gc_collect_cycles(), "\n";

$list = [[]];
$list[0][] = &$list[0];
echo 'still reachable: ', gc_collect_cycles(), "\n";
unset($list);
echo 'through a reference: ', gc_collect_cycles(), "\n";

$dynamic = new stdClass();
$dynamic->self = $dynamic;
$dynamic->closure = fn() => $dynamic;
unset($dynamic);
echo 'dynamic properties: ', gc_collect_cycles(), "\n";

tie(new Mortal('left'), new Mortal('right'));
echo 'with destructors: ', gc_collect_cycles(), "\n";

tie(new Mortal('phoenix'), new Node());
echo 'revived: ', gc_collect_cycles(), "\n";
Mortal::$revived = null;
echo 'dropped again: ', gc_collect_cycles(), "\n";

class Seer extends Node
{
    public static WeakReference $sight;
    public static ?object $saved = null;

    public function __destruct()
    {
        self::$saved = self::$sight->get();
    }
}

$unrelated = new Node();
tie($unrelated, new Node());
Seer::$sight = WeakReference::create($unrelated->link[0]);
$seer = new Seer();
$seer->link = [$seer, $unrelated];
unset($unrelated, $seer);
echo 'revived through a weak reference: ', gc_collect_cycles(), ' ', get_class(Seer::$saved->link), "\n";
Seer::$saved = null;
gc_collect_cycles();

class Sleeper extends Node
{
    public static array $fibers = [];

    public function __destruct()
    {
        self::$fibers[] = Fiber::getCurrent();
        echo "suspending\n";
        Fiber::suspend();
        $this->link = null;
        echo "resumed\n";
    }
}

(new Fiber(function () {
    tie(new Sleeper(), new Sleeper());
    echo 'inside a fiber: ', gc_collect_cycles(), "\n";
}))->start();
foreach (Sleeper::$fibers as $fiber) {
    $fiber->resume();
}
gc_collect_cycles();

$runs = gc_status()['runs'];
$before = memory_get_usage();
for ($round = 0; $round < 100000; $round++) {
    tie(new Node(), new Node());
}
var_dump(gc_status()['runs'] > $runs, memory_get_usage() - $before < 4 << 20);

gc_collect_cycles();
gc_disable();
for ($round = 0; $round < 100000; $round++) {
    tie(new Node(), new Node());
}
echo 'saved up: ', gc_collect_cycles(), "\n";
