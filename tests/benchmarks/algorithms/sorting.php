<?php
// Exercises sorts that pass their array by reference, and one that builds new arrays.

function swap(array &$items, int $i, int $j): void
{
    $held = $items[$i];
    $items[$i] = $items[$j];
    $items[$j] = $held;
}

function quickSort(array &$items, int $low, int $high): void
{
    if ($low >= $high) {
        return;
    }
    $pivot = $items[intdiv($low + $high, 2)];
    $i = $low;
    $j = $high;
    while ($i <= $j) {
        while ($items[$i] < $pivot) {
            $i++;
        }
        while ($items[$j] > $pivot) {
            $j--;
        }
        if ($i <= $j) {
            swap($items, $i++, $j--);
        }
    }
    quickSort($items, $low, $j);
    quickSort($items, $i, $high);
}

function siftDown(&$heap, $root, $size)
{
    while (($child = 2 * $root + 1) < $size) {
        if ($child + 1 < $size && $heap[$child] < $heap[$child + 1]) {
            $child++;
        }
        if ($heap[$root] >= $heap[$child]) {
            return;
        }
        [$heap[$root], $heap[$child]] = [$heap[$child], $heap[$root]];
        $root = $child;
    }
}

function heapSort(&$items)
{
    $size = count($items);
    for ($i = (int) ($size / 2) - 1; $i >= 0; $i--) {
        siftDown($items, $i, $size);
    }
    for ($end = $size - 1; $end > 0; $end--) {
        [$items[0], $items[$end]] = [$items[$end], $items[0]];
        siftDown($items, 0, $end);
    }
}

function mergeSort(array $items): array
{
    if (count($items) < 2) {
        return $items;
    }
    $middle = count($items) >> 1;
    $left = mergeSort(array_slice($items, 0, $middle));
    $right = mergeSort(array_slice($items, $middle));
    $merged = [];
    $i = $j = 0;
    while ($i < count($left) && $j < count($right)) {
        $merged[] = $left[$i] <= $right[$j] ? $left[$i++] : $right[$j++];
    }
    while ($i < count($left)) {
        $merged[] = $left[$i++];
    }
    while ($j < count($right)) {
        $merged[] = $right[$j++];
    }
    return $merged;
}

function checksum(array $items): int
{
    $hash = 0;
    foreach ($items as $item) {
        $hash = ($hash * 31 + $item) % 1000000007;
    }
    return $hash;
}

$size = (int) ($argv[1] ?? 300000);
$seed = 11;
$numbers = [];
for ($i = 0; $i < $size; $i++) {
    $numbers[] = $seed = ($seed * 48271) % 2147483647;
}

$quick = $numbers;
quickSort($quick, 0, $size - 1);
echo 'quick: ', checksum($quick), "\n";
$heap = $numbers;
heapSort($heap);
echo 'heap: ', checksum($heap), "\n";
echo 'merge: ', checksum(mergeSort($numbers)), "\n";
