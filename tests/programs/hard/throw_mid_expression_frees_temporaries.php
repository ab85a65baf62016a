<?php // Temporaries of a half-built array and a half-built string are freed before the catch block runs
class Probe {
    public function __construct(public string $id) {}
    public function __destruct() { echo "[free {$this->id}]"; }
}
function fail(): string { throw new RuntimeException('stop'); }
$result = "old$argc";
try {
    $result = [new Probe("a$argc"), str_repeat('s', $argc + 9), [new Probe("b$argc"), fail()]];
} catch (RuntimeException) {
    echo " caught array\n";
}
try {
    $result = "x{$result}y" . (new Probe("c$argc"))->id . fail();
} catch (RuntimeException) {
    echo " caught concat\n";
}
echo $result, "\n";
