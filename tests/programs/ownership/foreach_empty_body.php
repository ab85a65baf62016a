<?php // A foreach with an empty body leaves only the last row held by the loop variable
class Probe {
    public function __construct(public string $id) {}
    public function __destruct() { echo "[free {$this->id}]"; }
}
$rows = [];
for ($n = 0; $n < 3; $n++) {
    $rows[] = ["r$n", new Probe("p$n")];
}
foreach ($rows as $row) {}
unset($rows);
echo " array gone\n";
unset($row);
echo " variable gone\n";
