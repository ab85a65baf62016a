<?php
// Callers that name their callee only at run time.

function target($x) { return $x * 2; }

class Box
{
    public function put($x) { return $x + 1; }
    public static function make($x) { return $x - 1; }
}

$box = new Box();
var_dump(target(1), $box->put(1), Box::make(1));

$name = 'tar' . strrev('teg');
$method = strrev('tup');
var_dump($name(1.25), $box->$method(1.5), call_user_func([$box, $method], '2.5'));
var_dump(call_user_func('Box::' . strrev('ekam'), 0.5));
