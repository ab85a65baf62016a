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

// A waiting result goes first, and $this and extra arguments come before the temporaries.
class Owner extends Noisy
{
    public function steps($parameter)
    {
        $variable = new Noisy('variable');
        foreach ([new Noisy('subject'), 0] as $element) {
            unset($element);
            try {
                return new Noisy('result');
            } finally {
                [new Noisy('temporary'), yield];
            }
        }
    }
}

new Owner('this')->steps(new Noisy('parameter'), new Noisy('extra'))->current();

// If the first step throws, the loop's hidden iterator gives up its id before the generator.
function failing() { throw new Exception(); yield; }
try {
    foreach (failing() as $element);
} catch (Exception $exception) {
    echo implode(' ', array_map(spl_object_id(...), [new stdClass(), new stdClass()])), "\n";
}
