<?php
// Magic methods through filled site caches, and lists that are unpacked as they are.

#[AllowDynamicProperties]
class Lazy
{
    public function __get($name)
    {
        echo "get $name\n";
        if ($name === 'paused') {
            Fiber::suspend();
        }
        return $name === 'again' ? $this->again ?? 'unset' : $this->$name = "made $name";
    }

    public function __set($name, $value)
    {
        echo "set $name\n";
        $this->$name = $value;
    }

    public function __call($name, $arguments)
    {
        return $name . json_encode($arguments);
    }
}

function read(Lazy $lazy)
{
    echo $lazy->first, ' ', $lazy->first, ' ', $lazy->again, "\n";
    $lazy->second = 1;
    $lazy->second = 2;
    echo $lazy->second, $lazy->none(), $lazy->many(1, 2, 3, 4, 5, 6, 7, 8, 9), "\n";
}

read(new Lazy());
read(new Lazy());

foreach (['plain', '', "\0hidden", '7'] as $name) {
    $object = (object) [$name => 1];
    try {
        $object->$name = $object->$name + 1;
        echo json_encode($object), $object->{"$name?"} ?? 'missing', "\n";
    } catch (Error $error) {
        echo $error->getMessage(), "\n";
    }
}

function takeEnds(array $list, $other = null)
{
    if ($other !== null) {
        $list = &$other;
    }
    $first = array_shift($list);
    preg_match('/b/', 'abc', $undefined);
    return json_encode([$first, array_pop($list), $list, $other, $undefined]);
}

$list = [1, 2, $argc];
echo takeEnds($list), takeEnds($list, [4, 5, 6]), json_encode($list), "\n";

// Two calls of __get that end in the order in which they began.
$fibers = [];
foreach ([new Lazy(), new Lazy()] as $lazy) {
    $fibers[] = $fiber = new Fiber(fn() => print $lazy->paused . "\n");
    $fiber->start();
}
foreach ($fibers as $fiber) {
    $fiber->resume();
}

// More fibers than there are spare stacks, twice.
for ($round = 0; $round < 2; $round++) {
    $fibers = array_map(fn($number) => new Fiber(fn() => $number + Fiber::suspend()), range(1, 40));
    array_walk($fibers, fn($fiber) => $fiber->start());
    array_walk($fibers, fn($fiber) => $fiber->resume(100));
    echo array_sum(array_map(fn($fiber) => $fiber->getReturn(), $fibers)), "\n";
}

function change($first = 'none', $second = 'none', ...$others)
{
    $first .= '!';
    return json_encode([$first, $second, $others]);
}

function changeInPlace(&$first)
{
    $first .= '!';
}

for ($round = 0; $round < 2; $round++) {
    $list = ["a$round"];
    $shared = 'b';
    $withReference = [&$shared];
    $empty = [];
    echo change(...$list), change(...$list, ...$list), change(...$list, second: 2), "\n";
    echo change(...$empty), change(...$withReference), change(...range(1, 12)), "\n";
    changeInPlace(...$list);
    echo json_encode([$list, $shared, $empty]), "\n";
    echo call_user_func_array('change', $withReference), $shared, "\n";
}
