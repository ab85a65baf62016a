<?php
class Link
{
    public ?Link $next = null;
}

function chain(Link $tail, int $length): Link
{
    for ($head = $tail; --$length > 0; $head = $link) {
        $link = new Link();
        $link->next = $head;
    }
    return $head;
}

$tail = new Link();
$watch = WeakReference::create($tail);
$tail->next = chain($tail, 20000);
unset($tail);
echo gc_collect_cycles(), "\n";
var_dump($watch->get());

// A fiber's stack is far too small to free this by recursion alone.
$fiber = new Fiber(function () {
    $nested = [];
    for ($depth = 0; $depth < 100000; $depth++) {
        $nested = [$nested, "level $depth"];
    }
    $nested = null;
    echo "freed\n";
});
ini_set('fiber.stack_size', '64M'); // PHP itself needs this.
$fiber->start();
