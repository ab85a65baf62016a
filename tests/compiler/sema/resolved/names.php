<?php
namespace App\Shop;

use Vendor\{Cart, Tax\Rate as TaxRate, function total, const LIMIT};

total(new cart, TaxRate\Zone::class, namespace\local(), strlen(LIMIT), \PHP_EOL, PHP_EOL, TRUE);

trait Priced {
    public function describe(?self $other, iterable|bool $tags) {
        return [__CLASS__, __TRAIT__, __METHOD__, fn($a) => $a + $other + __FUNCTION__];
    }
}

final readonly class Item extends Cart {
    public function __construct(private float $price = -1) {}
    public function __toString() { yield_not(parent::class, __CLASS__, __LINE__); }
}

class Label {
    public string $text { set => trim($value); }
    public function all(self $first = null, $rest) { yield `ls`; }
}
