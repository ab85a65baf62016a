<?php // Appending a string to itself works when it is unshared, shared or reached by reference
function join_into(string &$target, string &$extra): void { $target .= $extra; }
$s = "ab$argc";
$s .= $s;
$copy = $s;
$s .= $s . $s;
echo $copy, ' ', $s, "\n";
join_into($copy, $copy);
$copy[0] = $copy[2];
echo $copy, "\n";
for ($i = 0; $i < 12; $i++) { $s .= $s; }
echo strlen($s), ' ', crc32($s), "\n";
