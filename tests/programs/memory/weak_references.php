<?php
class Key
{
    public function __destruct()
    {
        echo "key gone\n";
    }
}

$key = new Key();
$weak = WeakReference::create($key);
var_dump($weak === WeakReference::create($key), $weak->get() === $key);

$map = new WeakMap();
$map[$key] = ['first'];
$map[$key][] = 'second';
$copy = clone $map;
var_dump($map, isset($map[$weak]), $map[$weak] ?? 'absent');
unset($key);
var_dump($weak->get(), count($map), count($copy));

$keys = [new stdClass(), new stdClass(), new stdClass()];
foreach ($keys as $index => $each) {
    $map[$each] = "value $index";
}
unset($each);
foreach ($map as $each => &$value) {
    $value .= '!';
    echo $value, "\n";
    unset($keys[2]);
}
unset($each, $value, $keys);

// A value that holds its own key keeps neither alive.
$key = new Key();
$map[$key] = [$key];
gc_collect_cycles();
echo count($map), "\n";
unset($key);
gc_collect_cycles();
echo count($map), "\n";

foreach ([fn() => $map[1], fn() => $map[] = 1, fn() => $map[$map], fn() => new WeakReference()] as $misuse) {
    try {
        $misuse();
    } catch (Error $error) {
        echo $error->getMessage(), "\n";
    }
}
