<?php // A plain variable operand is read after a call on its right, while arguments and partial results are read before
function change(): string { $GLOBALS['s'] = str_repeat('N', $GLOBALS['argc'] + 1); return '|'; }
function both(string $a, string $b): string { return $a . $b; }
$s = "old$argc";
echo $s . change(), "\n";
$s = "old$argc";
echo $s . '-' . change(), "\n";
$s = "old$argc";
echo both($s, change()), "\n";
$s = "old$argc";
echo json_encode([$s, change(), $s]), "\n";
$s = "old$argc";
$s .= change();
echo $s, "\n";
