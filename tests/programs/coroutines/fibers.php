<?php
// Suspending from deep calls, throwing in, nesting and abandoning.

class Probe {
    public function __construct(public string $id) {}
    public function __destruct() { echo "[free {$this->id}]"; }
}

$fiber = new Fiber(function (int $first, int $second) {
    $doubled = array_map(fn($value) => Fiber::suspend($value) * 2, [$first, $second]);
    try {
        Fiber::suspend(array_sum($doubled));
    } catch (RuntimeException $e) {
        echo "caught {$e->getMessage()}\n";
    }
    $nested = new Fiber(fn() => Fiber::suspend('nested'));
    echo $nested->start(), "\n";
    return 'done';
});
echo $fiber->start(1, second: 2), $fiber->resume(10), $fiber->resume(20), "\n";
var_dump($fiber->isSuspended(), Fiber::getCurrent());
$fiber->throw(new RuntimeException('thrown in'));
var_dump($fiber->isTerminated(), $fiber->getReturn());

foreach ([fn() => $fiber->resume(), fn() => $fiber->start(), fn() => Fiber::suspend()] as $misuse) {
    try {
        $misuse();
    } catch (FiberError $e) {
        echo $e->getMessage(), "\n";
    }
}

$abandoned = new Fiber(function () {
    $local = new Probe('local');
    try {
        @Fiber::suspend();
    } catch (Throwable) {
        echo 'not caught';
    } finally {
        echo 'finally ';
    }
});
$abandoned->start();
echo $undefined ?? 'not silenced: ', $undefined;
$abandoned = null;
echo "\n";
