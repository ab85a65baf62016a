<?php
// Temporaries, callees, classes and $this that are alive while a generator is suspended.

class Loud
{
    public static $last;
    public function __construct(public string $name, public $extra = null) {}
    public function __destruct() { echo "destruct $this->name\n"; }
    public function join($a, $b) { return "$this->name:$a:$b"; }

    public function run()
    {
        echo $this->join(yield 1, yield 2), "\n";
        echo (new Loud('temporary'))->join(strtoupper('x'), yield 3), "\n";
        echo self::${yield 4}, (new static('made', yield 5))->extra, "\n";
        $total = 0.5;
        foreach ([10, 20] as $key => $value) {
            for ($i = 0; $i < 2; $i++) {
                $total += $value + strlen(yield $key => $i);
            }
        }
        echo $total, "\n";
        try {
            [new Loud('abandoned'), yield 6];
        } finally {
            echo "finally\n";
        }
    }
}

Loud::$last = 'static ';
$generator = (new Loud('owner'))->run();
while ($generator->current() !== 6) {
    $generator->send('last');
}
$generator = null;
echo "done\n";
