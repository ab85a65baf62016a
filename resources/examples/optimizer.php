<?php
// Click in longest(), turn on the diff
// (Ctrl+D) and step with F7 and F8 to watch
// the passes remove retains and releases.

function longest(array $words): string
{
    $best = '';
    foreach ($words as $word) {
        if (strlen($word) > strlen($best)) {
            $best = $word;
        }
    }
    return $best;
}

function sumOfSquares(int $limit): int
{
    $sum = 0;
    for ($i = 1; $i <= $limit; $i++) {
        $sum += $i * $i;
    }
    return $sum;
}

echo longest(['seat', 'elephant', 'ride']), "\n";
echo sumOfSquares(100), "\n";
