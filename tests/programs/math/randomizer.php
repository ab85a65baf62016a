<?php
// The Random classes give PHP's sequences for a seed.
use Random\Engine\{Mt19937, PcgOneseq128XslRr64, Xoshiro256StarStar};
use Random\{IntervalBoundary, Randomizer};

final class ThreeBytes implements Random\Engine
{
    private int $calls = 0;
    public function generate(): string { return substr(md5((string) $this->calls++, true), 0, 3); }
}

$pcg = new PcgOneseq128XslRr64('0123456789abcdef');
$pcg->jump(1000);
$xoshiro = new Xoshiro256StarStar(-5);
$xoshiro->jump();
$xoshiro->jumpLong();
foreach ([new Mt19937(1), @new Mt19937(1, 1), new PcgOneseq128XslRr64(-2), $pcg, $xoshiro, new ThreeBytes] as $engine) {
    $random = unserialize(serialize(new Randomizer($engine)));
    echo json_encode([
        bin2hex((clone $engine)->generate()), $random->nextInt(), $random->nextFloat(), $random->getInt(1, 6),
        $random->getInt(-5_000_000_000, 5_000_000_000), bin2hex($random->getBytes(11)), $random->getBytesFromString('abcde', 9),
        $random->shuffleArray(['a' => 1, 2, 3, 4]), $random->shuffleBytes('howdah'), $random->pickArrayKeys(range(0, 9), 3),
        array_map(fn ($ends) => [$random->getFloat(-1, 2.5, $ends), $random->getFloat(-9, 0.1, $ends)], IntervalBoundary::cases()),
    ]), "\n";
}
var_dump($pcg, new Randomizer()->getInt(4, 4));
@mt_srand(3, MT_RAND_PHP);
echo mt_rand(), ' ', mt_rand(1, 100), ' ', rand(1, 100), "\n";

$stuck = new class implements Random\Engine { public function generate(): string { return "\xff"; } };
foreach ([fn () => new Randomizer($stuck)->getInt(0, 2), fn () => new Xoshiro256StarStar('short'), fn () => $random->getFloat(1, 1)] as $action) {
    try {
        $action();
    } catch (Error $error) {
        echo $error::class, ': ', $error->getMessage(), "\n";
    }
}
