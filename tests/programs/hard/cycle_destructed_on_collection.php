<?php // Objects in a cycle are destructed by gc_collect_cycles and not before
class Peer {
    public static int $destructed = 0;
    public ?Peer $other = null;
    public function __destruct() { self::$destructed++; }
}
$a = new Peer();
$a->other = new Peer();
$a->other->other = $a;
$weak = WeakReference::create($a);
gc_collect_cycles();
unset($a);
echo Peer::$destructed, ' ', $weak->get() ? 'alive' : 'gone', "\n";
gc_collect_cycles();
echo Peer::$destructed, ' ', $weak->get() ? 'alive' : 'gone', "\n";
