<?php
class Noisy
{
    public function __construct(public string $name) {}
    public function __destruct()
    {
        echo $this->name, ' ';
    }
}

function fail(Noisy $argument): void
{
    $local = new Noisy('local');
    throw new Exception('failed');
}

try {
    fail(new Noisy('argument'));
} catch (Exception $error) {
    echo 'caught ';
}
unset($error);
echo "end\n";
