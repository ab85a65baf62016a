<?php // A chained read on a nullable parameter alternates between a value and null
function second(?array $rows): mixed {
    return $rows[0][1];
}
for ($i = 0; $i < 2; $i++) {
    var_dump(second([["a$i", "b$i"]]));
    var_dump(second($argc > 0 ? null : []));
}
