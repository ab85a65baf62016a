<?php // An object whose constructor throws frees its properties without running its own destructor
class Probe {
    public function __construct(public string $id) {}
    public function __destruct() { echo "[free {$this->id}]"; }
}
class Session {
    private Probe $socket;
    public function __construct(int $n) {
        $this->socket = new Probe("socket$n");
        $scratch = new Probe("scratch$n");
        if ($n % 2) { throw new RuntimeException("refused$n"); }
    }
    public function __destruct() { echo '[session closed]'; }
}
for ($i = 1; $i <= 2; $i++) {
    try {
        new Session($i * $argc);
        echo " opened\n";
    } catch (RuntimeException $e) {
        echo ' ', $e->getMessage(), "\n";
    }
}
