<?php // An object stored away by its own destructor stays usable and is not destructed twice
class Probe {
    public function __construct(public string $id) {}
    public function __destruct() { echo "[free {$this->id}]"; }
}
class Pooled {
    public static array $idle = [];
    public function __construct(public Probe $part) {}
    public function __destruct() { echo '[back to pool]'; self::$idle[] = $this; }
}
$item = new Pooled(new Probe("part$argc"));
unset($item);
echo ' ', Pooled::$idle[0]->part->id, "\n";
Pooled::$idle = [];
echo ' ', count(Pooled::$idle), "\n";
