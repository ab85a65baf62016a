<?php // A three-level read on a nullable array returns the leaf of the first branch
function cube(int $n): ?array {
    return $n < 0 ? null : [[["p$n", "q$n"]]];
}
$last = '';
for ($i = 0; $i < 30; $i++) {
    $c = cube($i * $argc);
    $last = $c[0][0][1];
}
unset($c);
echo $last, "\n";
