<?php // Values passing through __get and __set are freed when neither side keeps them
class Probe {
    public function __construct(public string $id) {}
    public function __destruct() { echo "[free {$this->id}]"; }
}
class Proxy {
    private array $data = [];
    public function __get(string $k): mixed { echo "get $k "; return $this->data[$k] ?? new Probe("made $k"); }
    public function __set(string $k, mixed $v): void { echo "set $k "; if ($k !== 'sink') { $this->data[$k] = $v; } }
}
$p = new Proxy();
echo $p->{"ghost$argc"}->id, "\n";
$p->sink = new Probe("dropped$argc");
echo "\n";
$result = $p->text = "t$argc";
$p->text .= '+';
echo $p->text, " $result\n";
$p->item = new Probe("kept$argc");
$p->item = $argc;
echo "\n";
