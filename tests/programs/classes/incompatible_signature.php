<?php
// A tentative return type is deprecated; a narrower parameter ends the program.

class Bag implements Countable
{
    public function count()
    {
        return 0;
    }

    public function add(int|string $item, array $tags = [], string $note = "no note at all"): ?self
    {
        return null;
    }
}

echo "declared\n";

if (count(new Bag) === 0) {
    class NumberBag extends Bag
    {
        public function add(int $item, ...$rest): static
        {
            return $this;
        }
    }
}
