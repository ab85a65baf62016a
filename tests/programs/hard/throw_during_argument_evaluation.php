<?php // Arguments and receivers already evaluated are freed when a later argument throws
class Probe {
    public function __construct(public string $id) {}
    public function __destruct() { echo "[free {$this->id}]"; }
}
class Service extends Probe {
    public function run(mixed ...$args): void { echo "not reached\n"; }
}
function wrap(mixed ...$args): array { return $args; }
function fail(): never { throw new LogicException('bad argument'); }
try {
    (new Service("svc$argc"))->run(new Probe("a$argc"), wrap(new Probe("b$argc"), fail()));
} catch (LogicException $e) {
    echo ' ', $e->getMessage(), "\n";
}
try {
    new Service(fail());
} catch (LogicException) {
    echo "no destructor for the unconstructed object\n";
}
