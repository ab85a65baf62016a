<?php
// A suspended fiber that only its own variables hold is collected, and no sooner.
final class Noisy {
    public static int $left = 0;
    public ?Fiber $fiber = null;
    public function __construct(public string $name) {}
    public function __destruct() { echo "destroyed $this->name\n"; }
}

function park(Noisy $ticket, array $shared): string {
    $ticket->fiber = Fiber::getCurrent();
    $alias = &$shared;
    try {
        return Fiber::suspend() . $alias[0]->name;
    } finally {
        Noisy::$left++;
    }
}

function steps(string $name, array $shared): Generator {
    yield park(new Noisy($name), $shared);
}

function launch(string $name, array $shared): Fiber {
    $fiber = new Fiber(function () use ($name, $shared) {
        $self = Fiber::getCurrent();
        echo array_map(fn() => park(new Noisy($name), $shared), [1])[0], "\n";
    });
    $fiber->start();
    return $fiber;
}

$shared = [new Noisy('shared')];
$kept = launch('kept', $shared);
launch('dropped', $shared);
echo "before\n";
gc_collect_cycles();
echo "after ", Noisy::$left, "\n";
$kept->resume('resumed with ');

$throughGenerator = new Fiber(fn() => print steps('step', $shared)->current() . "\n");
$throughGenerator->start();
gc_collect_cycles();
$throughGenerator->resume('stepped with ');
$kept = $throughGenerator = null;
gc_collect_cycles();
echo $shared[0]->name, " is alive\n";
