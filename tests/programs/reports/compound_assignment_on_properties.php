<?php // Compound assignment updates static properties and elements of property arrays in a loop
class Meter {
    public static int $bytes = 0;
    public static string $trail = '';
    public array $buckets = ['even' => 0, 'odd' => 0];
}
$meter = new Meter();
$start = $meter->buckets;
for ($k = 0; $k < 30; $k++) {
    Meter::$bytes += $k * $argc;
    Meter::$trail .= $k % 10;
    $meter->buckets[$k % 2 ? 'odd' : 'even'] += $k;
    --$meter->buckets['even'];
}
echo Meter::$bytes, ' ', Meter::$trail, "\n", json_encode([$meter->buckets, $start]), "\n";
