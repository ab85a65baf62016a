<?php // A chained read on a value defaulted to an empty array works and warns only on the default
function cell(?array $rows): mixed {
    return ($rows ?? [])[0][1];
}
function quiet_cell(?array $rows): string {
    return ($rows ?? [])[0][1] ?? 'fallback';
}
$none = $argc > 0 ? null : [];
var_dump(cell([["a$argc", "b$argc"]]));
var_dump(cell($none));
echo quiet_cell([["c$argc", "d$argc"]]), ' ', quiet_cell($none), "\n";
