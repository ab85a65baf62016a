<?php
// A literal callable reaches only the methods of its name, and they may then receive anything.

class Box
{
    public function put($x) { return $x + 1; }
    public static function make($x) { return $x - 1; }
    public static function twice($x) { return $x * 2; }
    public function untouched($x) { return $x * 3; }
}

$box = new Box();
var_dump($box->put(1), Box::make(1), Box::twice(1), $box->untouched(1));
var_dump(array_map([$box, 'PUT'], [1.5]), call_user_func('Box::make', '2.5'), ['Box', 'twice'](0.25));
