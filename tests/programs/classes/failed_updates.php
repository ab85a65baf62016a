<?php
// When the operator of a compound assignment throws, a property that takes numbers becomes zero.

class Holder
{
    public static int $shared = 4;
    public int $integer = 5;
    public ?float $real = 1.5;
    public mixed $anything = 3;
    public string $text = '7';
    public bool $flag = true;
    public $untyped = 3;
    public int $hooked = 3 { set => $value; }
}

$updates = [
    fn($holder, $name) => $holder->$name /= 0,
    fn($holder, $name) => $holder->$name .= new stdClass(),
    fn($holder, $name) => $holder->$name += [],
    function ($holder, $name) { $alias = &$holder->$name; $alias %= 0; },
    function ($holder, $name) { $alias = &$holder->$name; $alias .= new stdClass(); },
    function ($holder, $name) { $alias = &$holder->$name; $alias .= 'x'; },
    function ($holder, $name) { $aliases = [&$holder->$name]; $aliases[0] -= 'x'; },
    function ($holder, $name) { $alias = &$holder->$name; $holder->$name <<= -1; },
];
foreach (array_keys(get_object_vars(new Holder())) as $name) {
    echo $name, ':';
    foreach ($updates as $update) {
        $holder = new Holder();
        try {
            $update($holder, $name);
        } catch (Error) {
        }
        echo ' ', json_encode($holder->$name, JSON_PRESERVE_ZERO_FRACTION);
    }
    echo "\n";
}

try {
    Holder::$shared /= 0;
} catch (DivisionByZeroError) {
    var_dump(Holder::$shared);
}

// A catch clause never converts the exception for a typed reference.
$caught = &$holder->text;
try {
    try {
        throw new Exception();
    } catch (Exception $caught) {
        echo "caught\n";
    }
} catch (TypeError $error) {
    echo $error->getMessage(), "\n";
}

// When an object cannot give the element for a compound assignment, an Error is added on top.
foreach ([new stdClass(), new SplFixedArray(0)] as $container) {
    try {
        $container[0] += 1;
    } catch (Error $error) {
        echo $error->getMessage(), ', after: ', $error->getPrevious()->getMessage(), "\n";
    }
}
