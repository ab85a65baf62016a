<?php // A large string grown piece by piece in a method leaves neighbouring data intact
class CsvExport {
    public function __construct(public string $title) {}
    public function render(int $rows): string {
        $csv = '';
        for ($r = 0; $r < $rows; $r++) {
            $csv .= $r . ',' . dechex($r * 31) . ',' . $this->title . "\n";
        }
        return $csv;
    }
}
$export = new CsvExport("ledger$argc");
for ($pass = 1; $pass <= 3; $pass++) {
    $csv = $export->render(3000 * $pass);
    echo strlen($csv), ' ', crc32($csv), ' ', $export->title, "\n";
}
