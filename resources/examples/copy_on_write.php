<?php
// Assigning an array shares it. The first
// write to a shared array copies it.

$original = [];
for ($i = 1; $i <= 3; $i++) {
    $original[] = $i;
}

$copy = $original;  // Shared: count 2.
$copy[] = 4;        // Copied, then written.

$alias = &$original;
$alias[0] = 100;    // No copy: one holder.

echo implode(' ', $original), "\n";
echo implode(' ', $copy), "\n";
