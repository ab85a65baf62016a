<?php // A by-reference capture outlives its function and is shared between closures
class Probe {
    public function __construct(public string $id) {}
    public function __destruct() { echo "[free {$this->id}]"; }
}
function cell(int $n): array {
    $value = new Probe("start$n");
    $snapshot = fn() => $value->id;
    return [function () use (&$value) { return $value->id; }, function ($v) use (&$value) { $value = $v; }, $snapshot];
}
[$get, $set, $snapshot] = cell($argc);
$set(new Probe("next$argc"));
echo $get(), ' ', $snapshot(), "\n";
unset($snapshot);
echo " snapshot gone\n";
unset($set);
echo $get(), ' ';
unset($get);
echo " end\n";
