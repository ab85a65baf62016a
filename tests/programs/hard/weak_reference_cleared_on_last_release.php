<?php // A WeakReference turns null exactly when the last strong holder goes
class Probe {
    public function __construct(public string $id) {}
    public function __destruct() { echo "[free {$this->id}]"; }
}
$object = new Probe("target$argc");
$weak = WeakReference::create($object);
var_dump($weak === WeakReference::create($object));
$holder = [fn() => $object];
unset($object);
echo $weak->get()->id, "\n";
array_pop($holder);
echo "\n";
var_dump($weak->get());
