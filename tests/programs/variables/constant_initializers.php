<?php
// What a closure shows of its static variables, and what a constant expression may unpack.

const LIMIT = 4;
function counter() { static $count = 3; }

$closure = function () { static $number = 1 + 2, $list = [1], $constant = LIMIT, $none; ++$number; };
print_r($closure);
$closure();
print_r($closure);
print_r(counter(...));

function unpacking($list = [...new ArrayObject([1])]) {}
class Lists { const FINE = [...[1], ...self::OTHER], OTHER = [LIMIT], WRONG = [...LIMIT]; }
function staticsAreExpressions() { static $list = [...new ArrayObject([1])]; return $list; }

foreach ([unpacking(...), fn() => Lists::FINE, fn() => Lists::WRONG, staticsAreExpressions(...)] as $use) {
    try {
        echo json_encode($use()), "\n";
    } catch (Error $error) {
        echo $error->getMessage(), "\n";
    }
}
