<?php // An exception from __toString abandons concatenation, interpolation and implode cleanly
class Probe {
    public function __construct(public string $id) {}
    public function __destruct() { echo "[free {$this->id}]"; }
}
class Broken extends Probe {
    public function __toString(): string { throw new Exception("no text for $this->id"); }
}
$text = str_repeat('t', $argc + 2);
for ($i = 0; $i < 3; $i++) {
    $bad = new Broken("b$i");
    try {
        match ($i) {
            0 => $text .= $bad,
            1 => $text = "$text-$i-$bad-$text",
            2 => $text = implode(',', ["x$i", $bad]),
        };
    } catch (Exception $e) {
        echo $e->getMessage(), ' ';
    }
    unset($e, $bad);
    echo " $text\n";
}
