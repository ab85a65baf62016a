<?php // A throwing destructor still lets the assignment finish and the other locals be freed
class Probe {
    public function __construct(public string $id) {}
    public function __destruct() { echo "[free {$this->id}]"; }
}
class Angry {
    public function __destruct() { throw new RuntimeException('from destructor'); }
}
function leave(int $n): Probe {
    $first = new Angry();
    $second = new Probe("local$n");
    return new Probe("result$n");
}
$slot = new Angry();
try {
    $slot = "replaced$argc";
} catch (RuntimeException $e) {
    echo $e->getMessage(), " $slot\n";
}
try {
    $got = leave($argc);
} catch (RuntimeException $e) {
    echo ' ', isset($got) ? 'assigned' : 'not assigned', "\n";
}
