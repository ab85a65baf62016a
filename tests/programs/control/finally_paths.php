<?php
// Each way into and out of a finally block, and what is released on it.

class Probe {
    public function __construct(public string $id) {}
    public function __destruct() { echo "[free {$this->id}]"; }
}

function nested(int $mode) {
    foreach ([new Probe("outer$mode")] as $outer) {
        unset($outer);
        try {
            foreach ([1, new Probe("inner$mode")] as $step) {
                try {
                    switch ($mode) {
                        case 0: return new Probe('result');
                        case 1: throw new Exception('first');
                        case 2: continue 3;
                        case 3: break 3;
                        case 4: goto done;
                    }
                } finally {
                    echo '<inner>';
                }
            }
        } finally {
            echo '<outer>';
        }
    }
    echo '<after>';
    done:
    return null;
}

for ($mode = 0; $mode < 6; $mode++) {
    try {
        nested($mode);
    } catch (Exception $e) {
        echo "caught {$e->getMessage()}";
    }
    echo "\n";
}

function overridden() {
    try {
        try {
            return new Probe('lost');
        } finally {
            throw new LogicException('one');
        }
    } catch (RuntimeException | LogicException) {
        echo 'caught';
        try {
            throw new Exception('two');
        } finally {
            return 'kept';
        }
    }
}
echo overridden(), "\n";

try {
    try {
        throw new Exception('early');
    } finally {
        throw new Error('late');
    }
} catch (Error $e) {
    echo $e->getMessage(), ' after ', $e->getPrevious()->getMessage(), "\n";
}
