<?php // Float and bool casts of mixed temporaries give the right value for every source type
function sample(int $i, int $n): mixed {
    return ["$n.25", "{$n}e2", $n, null, str_repeat('0', $n), ["e$n"], []][$i];
}
for ($i = 0; $i < 7; $i++) {
    echo var_export((float) sample($i, $argc), true), ' ';
    echo var_export((bool) sample($i, $argc), true), "\n";
}
