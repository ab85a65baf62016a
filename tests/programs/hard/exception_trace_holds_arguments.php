<?php // A caught exception keeps the arguments of the unwound calls alive until it is released
class Probe {
    public function __construct(public string $id) {}
    public function __destruct() { echo "[free {$this->id}]"; }
}
function handle(Probe $request, int $n): void {
    $local = new Probe("local$n");
    throw new Exception('failed');
}
try {
    handle(new Probe("argument$argc"), $argc);
} catch (Exception $e) {
    echo " caught\n";
}
echo "exception still held\n";
unset($e);
echo " end\n";
