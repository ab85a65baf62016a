<?php // A nested write through a by-value __get raises a notice and leaves the stored array alone
class Settings {
    public function __construct(public array $data) {}
    public function __get(string $k): mixed { return $this->data[$k]; }
}
$s = new Settings(['paths' => ["p$argc"]]);
$s->paths[] = "q$argc";
echo json_encode($s->data), "\n";
