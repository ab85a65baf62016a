<?php // At script end singly held globals are destroyed in reverse order and the rest in creation order
class Probe {
    public function __construct(public string $id) {}
    public function __destruct() { echo "free {$this->id}\n"; }
}
class Keep { public static ?Probe $item = null; }
Keep::$item = new Probe("static$argc");
$shared = new Probe("shared$argc");
$again = $shared;
$first = new Probe("first$argc");
$list = [new Probe("element$argc")];
$second = new Probe("second$argc");
register_shutdown_function(function () { echo "shutdown\n"; });
echo "last statement\n";
