<?php
// The three ways to print a value, on nested and recursive data.

enum Suit: string
{
    case Hearts = 'H';
}

class Card
{
    public int $unset;
    protected $suit = Suit::Hearts;
    private array $marks = ['a' => [1.0, -0.0, 1e100], 5 => "it's\0"];
}

class Masked
{
    public function __debugInfo(): array
    {
        echo "asked\n";
        return ['shown' => true, 3 => null];
    }
}

$shared = 1;
$node = new stdClass();
$node->self = $node;
$node->{0} = &$shared;
foreach ([new Card(), new Masked(), $node, [[], PHP_INT_MIN, &$shared, false]] as $value) {
    var_dump($value);
    print_r($value);
    var_export($value);
    echo "\n", gettype($value), ' ', get_debug_type($value), "\n";
}
$node->self = null;
foreach (['int', 'float', 'bool', 'array', 'null'] as $type) {
    $value = '12.5kg';
    settype($value, $type);
    echo json_encode($value), "\n";
}
$value = new stdClass();
try {
    settype($value, 'string');
} catch (Error $error) {
    var_dump($error->getMessage(), $value);
}
