<?php
class Noisy
{
    public function __construct(public string $name) {}
    public function __destruct() { echo $this->name; }
}

function work(): Noisy
{
    $first = new Noisy('a');
    $second = new Noisy('b');
    $first = new Noisy('c');
    echo '1';
    return new Noisy('d');
}

$kept = work();
echo '2';
