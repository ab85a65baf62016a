<?php
// An abandoned generator frees its variables first, unless a finally block waits for it.

class Noisy
{
    public function __construct(private string $name) {}
    public function __destruct() { echo "~{$this->name} "; }
}

function steps()
{
    $variable = new Noisy('variable');
    [new Noisy('before'), yield];
    try {
        [new Noisy('inside'), yield];
    } finally {
        echo 'finally ';
    }
    foreach ([new Noisy('subject'), 0] as $element) {
        unset($element);
        yield;
    }
}

for ($resumes = 0; $resumes < 3; ++$resumes) {
    $generator = steps();
    $generator->current();
    for ($step = 0; $step < $resumes; ++$step) {
        $generator->next();
    }
    echo '| ';
    unset($generator);
    echo "\n";
}
