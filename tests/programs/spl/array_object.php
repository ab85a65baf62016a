<?php
// ArrayObject and ArrayIterator, over arrays, objects and each other.
$source = ['b' => [1], 'a' => 2];
$wrapper = new ArrayObject($source, ArrayObject::ARRAY_AS_PROPS);
$wrapper['b'][] = 'nested';
$wrapper[] = 'appended';
$wrapper->c = 3;
$wrapper['a'] += 10;
unset($wrapper['b'][0]);
echo $wrapper['missing'] ?? 'none', ' ', $wrapper->a, ' ', count($wrapper), "\n";
$wrapper->ksort(SORT_STRING);
echo json_encode([$source, $wrapper]), "\n";
echo serialize($wrapper), "\n", $wrapper->serialize(), "\n";
var_dump(unserialize(serialize($wrapper)) == $wrapper);

$copy = clone $wrapper;
foreach ($copy as $key => &$value) {
    $value = "was $key";
    if ($key === 'a') {
        $copy['late'] = 1;
    }
}
unset($value);
print_r($copy);

try {
    $wrapper->uksort(function () use ($wrapper) { $wrapper['x'] = 1; });
} catch (Error $error) {
    echo $error->getMessage(), "\n";
}

$iterator = $wrapper->getIterator();
$iterator->seek(2);
echo $iterator->key(), "\n";
try {
    $iterator->seek(4);
} catch (OutOfBoundsException $exception) {
    echo $exception->getMessage(), "\n";
}

class Point
{
    public $x = 1;
    private $hidden = 2;
}
$point = new Point();
$view = new ArrayObject($point);
$view['x']++;
$view['y'] = 5;
echo json_encode([count($view), iterator_to_array($view), $point]), "\n";

class Shouting extends ArrayIterator
{
    public function current(): mixed
    {
        return strtoupper(parent::current());
    }

    public function offsetGet(mixed $key): mixed
    {
        return parent::offsetGet($key) . '!';
    }
}
$shouting = new Shouting(['hi', 'there']);
echo implode(' ', [...$shouting]), ' ', $shouting[1], "\n";
