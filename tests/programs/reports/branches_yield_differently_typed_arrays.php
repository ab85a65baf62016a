<?php // Branches that produce arrays of different element types each keep their own types
for ($k = 0; $k < 3; $k++) {
    $column = match ($k) {
        0 => [$k + $argc, $k + 20],
        1 => ["r$k", "s$k"],
        2 => [$k / 8, $k / 16],
    };
    $other = $k % 2 ? ['v' => $k] : ['v' => "text$k"];
    echo get_debug_type($column[1]), ' ', $column[1], ' ', json_encode($other), "\n";
}
