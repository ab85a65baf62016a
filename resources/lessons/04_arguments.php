<?php
function inner(array $items): array
{
    $size = count($items); // <- here
    $items[] = $size;
    return $items;
}

function outer(array $values): array
{
    return inner($values);
}

$data = range(1, 3);
$longer = outer($data);
echo count($data), count($longer), "\n";
