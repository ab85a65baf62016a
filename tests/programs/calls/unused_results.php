<?php
// The result of a call that is a statement is freed before the function's variables.

class Noisy
{
    public function __construct(private string $name) {}
    public function __destruct() { echo "~{$this->name} "; }
    public function make() { $local = new Noisy('local'); return new Noisy('result'); }
    public function __call($name, $arguments) { return new Noisy($name); }
}

trait Maker
{
    private function original() { $local = new Noisy('local'); return [new Noisy('result')]; }
}

class Aliased
{
    use Maker { original as public renamed; }
}

class Bomb
{
    public function __destruct() { throw new Exception('from the result'); }
}

function temporary(): Noisy { $local = new Noisy('local'); return new Noisy('result'); }
function inItsTurn($first) { $second = new Noisy('second'); $third = new Noisy('third'); return $second; }
function &byReference() { $kept = new Noisy('kept'); $last = new Noisy('last'); return $kept; }
function sometimes(int $round) { $local = new Noisy("local$round"); return $round % 2 ? $round : new Noisy("result$round"); }
function afterFinally() { $local = new Noisy('local'); try { return new Noisy('result'); } finally { echo 'finally '; } }
function exploding() { $local = new Noisy('local'); try { return new Bomb(); } catch (Exception) { echo 'inside '; } }

temporary(); echo "\n";
@temporary(); echo "\n";
(void) temporary(); echo "\n";
$used = temporary(); unset($used); echo "\n";
inItsTurn(new Noisy('first'), new Noisy('extra')); echo "\n";
inItsTurn(first: new Noisy('named')); echo "\n";
byReference(); echo "\n";
afterFinally(); echo "\n";
(new Noisy('receiver'))->make(); echo "\n";
(new Noisy('receiver'))->missing(new Noisy('argument')); echo "\n";
(new Aliased())->renamed(); echo "\n";
call_user_func('temporary'); echo "\n";
array_map('temporary', [1]); echo "\n";
$closure = function () { $local = new Noisy('local'); return new Noisy('result'); };
$closure(); echo "\n";
new Noisy('piped') |> inItsTurn(...); echo "\n";
for ($round = 0; $round < 3; sometimes($round++)) {
    echo gettype(sometimes($round)), ' ';
}
echo "\n";
try {
    exploding();
} catch (Exception $exception) {
    echo $exception->getMessage(), "\n";
}

// The value that a failed assignment took out of a list outlives the rest of the list.
$scalar = 1;
try {
    [$scalar[0][0], $other] = [new Noisy('taken'), new Noisy('left')];
} catch (Error $error) {
    echo $error->getMessage(), "\n";
}
