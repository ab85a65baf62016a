<?php // A clone shares objects and references, separates arrays, and runs __clone on the copy
class Probe {
    public function __construct(public string $id) {}
    public function __destruct() { echo "[free {$this->id}]"; }
}
class Document {
    public array $lines = [];
    public string $note = '';
    public function __construct(public Probe $shared, public Probe $own) {}
    public function __clone() { $this->own = new Probe($this->own->id . '-copy'); }
}
$a = new Document(new Probe("shared$argc"), new Probe("own$argc"));
$a->lines[] = "l$argc";
$note = &$a->note;
$b = clone $a;
$b->lines[0] .= '!';
$b->note = "n$argc";
echo json_encode([$a->lines, $b->lines, $a->note]), "\n";
unset($a);
echo " original gone\n";
unset($b);
echo " clone gone\n";
