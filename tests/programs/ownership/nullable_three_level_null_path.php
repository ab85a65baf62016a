<?php // A three-level read on a null parameter warns three times and yields null
function leaf(?array $node): mixed {
    return $node[0][1][0];
}
var_dump(leaf([[$argc, ["leaf$argc"]]]));
var_dump(leaf($argc > 0 ? null : []));
