<?php
// A filter callback gets other types than the direct calls pass.
function up($x) { return $x . $x; }
echo up(2), "\n";
var_dump(filter_var('ab', FILTER_CALLBACK, ['options' => 'up']));
