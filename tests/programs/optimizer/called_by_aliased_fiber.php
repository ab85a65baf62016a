<?php
// A fiber made under an alias passes other types than the direct calls do.
function f($x) { var_dump($x); }
f(1);
class_alias('Fiber', 'G');
(new G('f'))->start('s');
