<?php
function total(array $prices): int
{
    $sum = 0;
    for ($i = 0; $i < count($prices); $i++) {
        $sum += (int) $prices[$i];
    }
    return $sum;
}

echo total(range(1, 5)), "\n";
