<?php
// An exception releases what each frame
// holds. Unfold the cleanup blocks in the
// IR of transfer() to see those releases.

class Lock
{
    public function __destruct()
    {
        echo "unlocked\n";
    }
}

function transfer(int $cents): string
{
    $lock = new Lock();
    if ($cents > 500) {
        throw new Exception("$cents is too much");
    }
    return "sent $cents";
}

foreach ([200, 900] as $cents) {
    try {
        echo transfer($cents), "\n";
    } catch (Exception $error) {
        echo $error->getMessage(), "\n";
    }
}
