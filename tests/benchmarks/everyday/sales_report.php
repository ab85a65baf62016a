<?php
// Exercises grouping, sorting and summing records with the array functions and callbacks.

function groupBy(array $rows, callable $keyOf): array
{
    $groups = [];
    foreach ($rows as $row) {
        $groups[$keyOf($row)][] = $row;
    }
    return $groups;
}

mt_srand(42);
$regions = ['north', 'south', 'east', 'west', 'central'];
$hash = 0;
for ($round = (int) ($argv[1] ?? 100); $round > 0; $round--) {
    $sales = [];
    for ($i = 0; $i < 3000; $i++) {
        $sales[] = [
            'id' => $i,
            'seller' => 'seller' . mt_rand(1, 120),
            'region' => $regions[mt_rand(0, 4)],
            'month' => mt_rand(1, 12),
            'amount' => mt_rand(100, 99999) / 100,
            'refunded' => mt_rand(0, 9) === 0,
        ];
    }
    $paid = array_values(array_filter($sales, fn($sale) => !$sale['refunded']));
    $summary = [];
    foreach (groupBy($paid, fn($sale) => $sale['region'] . '/' . $sale['month']) as $name => $rows) {
        $amounts = array_column($rows, 'amount');
        sort($amounts);
        $summary[] = [
            'name' => $name,
            'total' => round(array_sum($amounts), 2),
            'median' => $amounts[intdiv(count($amounts), 2)],
            'best' => max($amounts),
            'sellers' => count(array_unique(array_map(fn($row) => $row['seller'], $rows))),
        ];
    }
    foreach ($summary as &$line) {
        $line = array_merge($line, ['share' => $line['total'] / count($paid)]);
    }
    unset($line);
    usort($summary, fn($a, $b) => [$b['sellers'], $a['name']] <=> [$a['sellers'], $b['name']]);
    usort($paid, fn($a, $b) => strcmp($a['seller'], $b['seller']) ?: $b['amount'] <=> $a['amount']);
    $counts = array_count_values(array_column($paid, 'seller'));
    arsort($counts);
    $top = array_slice($summary, 0, 5);
    $text = implode(';', array_map(fn($line) => sprintf('%s=%.2f', $line['name'], $line['median']), $top));
    $hash = crc32($hash . $text . array_key_first($counts) . $paid[100]['id']);
}
echo "$text\nhash: $hash\n";
