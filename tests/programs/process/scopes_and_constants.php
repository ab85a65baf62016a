<?php
$name = 'made' . 'ByName';
$$name = [1];
$GLOBALS['viaGlobals'] = 'set';
$GLOBALS[7] = 'numeric';

function inspect(int $parameter): void
{
    global $madeByName;
    $madeByName[] = 2;
    for ($index = 0; $index < 20; $index++) {
        ${"local$index"} = "value $index";
    }
    unset(${'local' . 3});
    echo count(get_defined_vars()), ' ', ${'local' . 19}, ' ', ${'para' . 'meter'}, "\n";
    echo ${'local' . 3}, $GLOBALS['absent'];
}

inspect(5);
var_dump($$name, $viaGlobals, ${7}, $argc, $_SERVER['argc'], $_GET);

const PLAIN = 1;
$element = 'before';
define('Some\Space\FROZEN', [&$element]);
$element = 'after';
var_dump(\some\space\FROZEN, constant('\SOME\SPACE\FROZEN'), defined('plain'), constant('TRUE'));
var_dump(define('PLAIN', 2), define('PHP_EOL', ''));
try {
    echo UNKNOWN_CONSTANT;
} catch (Error $error) {
    echo $error->getMessage(), "\n";
}

var_dump(ini_set('precision', '5'), $argc / 3 . '', ini_get('no.such.setting'));
ini_restore('precision');
echo 1 / 3, ' ', ini_parse_quantity('0x10k'), ' ', ini_parse_quantity('3 apples'), "\n";

try {
    assert(PLAIN > 1);
} catch (AssertionError $error) {
    echo $error->getMessage(), "\n";
}
