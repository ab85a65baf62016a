<?php
// serialize and unserialize keep identity, references and the magic methods.

// Prints each call with its result or its exception.
function table(string $function, array ...$calls): void
{
    foreach ($calls as $arguments) {
        echo $function, substr(json_encode($arguments, JSON_PARTIAL_OUTPUT_ON_ERROR), 0, 70), ' ';
        try {
            echo addcslashes(serialize($function(...$arguments)), "\0..\37\177..\377"), "\n";
        } catch (Throwable $error) {
            echo $error::class, ': ', $error->getMessage(), "\n";
        }
    }
}

enum Level
{
    case High;
}

class Sleeper
{
    public $kept = 1;
    protected $guarded = [2];
    private $hidden = 3;
    public $dropped = 4;

    public function __sleep(): array
    {
        return ['kept', 'guarded', 'hidden'];
    }

    public function __wakeup(): void
    {
        echo "awake\n";
    }
}

class Packed
{
    public function __construct(public mixed $inner)
    {
    }

    public function __serialize(): array
    {
        return [$this->inner];
    }

    public function __unserialize(array $data): void
    {
        [$this->inner] = $data;
    }
}

$object = new Sleeper();
$number = 0.1;
$text = serialize([$object, new Packed($object), &$number, &$number, Level::High, Level::High, -INF]);
echo addcslashes($text, "\0"), "\n";
var_dump(unserialize($text));
table('unserialize', ['i:5;x'], ['a:1:{i:0;'], ['s:9:"a";'], ['b:2;'], ['a:1:{i:0;r:7;}'], [''], ['E:9:"Level:Low";']);
table('unserialize', ['O:7:"Missing":1:{s:1:"a";i:1;}'], ['O:7:"Sleeper":0:{}', ['allowed_classes' => false]]);
table('unserialize', ['a:1:{i:0;a:1:{i:0;N;}}', ['max_depth' => 1]], ['O:7:"Closure":0:{}']);
table('serialize', [fn() => 1]);

foreach (['a:1:{i:0;R:1;}', 'a:1:{i:0;a:1:{i:0;R:2;}}'] as $loop) {
    echo serialize(unserialize($loop)), "\n";
}
gc_collect_cycles();
