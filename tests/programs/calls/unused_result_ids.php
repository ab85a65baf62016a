<?php
// With no destructor, the order in which a result and a variable are freed shows in the next ids.

function make() { $local = new stdClass(); return new stdClass(); }

make();
var_dump(new stdClass(), new stdClass());
