<?php
// Exercises a trie, a search tree and a collection class, walked by generators and iterators.

class TrieNode
{
    public array $children = [];
    public int $count = 0;

    public function words(string $prefix = ''): Generator
    {
        if ($this->count > 0) {
            yield $prefix => $this->count;
        }
        foreach ($this->children as $letter => $child) {
            yield from $child->words($prefix . $letter);
        }
    }
}

class Tree
{
    public $left;
    public $right;

    public function __construct(public $key, public $value) {}

    public static function insert(?Tree $tree, $key, $value): Tree
    {
        if ($tree === null) {
            return new self($key, $value);
        }
        if ($key < $tree->key) {
            $tree->left = self::insert($tree->left, $key, $value);
        } else {
            $tree->right = self::insert($tree->right, $key, $value);
        }
        return $tree;
    }
}

class InOrder implements Iterator
{
    private array $stack = [];

    public function __construct(private Tree $root) {}

    public function rewind(): void
    {
        $this->descend($this->root);
    }

    public function valid(): bool
    {
        return $this->stack !== [];
    }

    public function current(): mixed
    {
        return end($this->stack)->value;
    }

    public function key(): mixed
    {
        return $this->stack[count($this->stack) - 1]->key;
    }

    public function next(): void
    {
        $this->descend(array_pop($this->stack)->right);
    }

    private function descend(?Tree $tree): void
    {
        for (; $tree; $tree = $tree->left) {
            $this->stack[] = $tree;
        }
    }
}

class Bag implements ArrayAccess, Countable, IteratorAggregate
{
    private array $items = [];

    public function offsetExists(mixed $key): bool
    {
        return isset($this->items[$key]);
    }

    public function offsetGet(mixed $key): mixed
    {
        return $this->items[$key];
    }

    public function offsetSet(mixed $key, mixed $value): void
    {
        $this->items[$key] = $value;
    }

    public function offsetUnset(mixed $key): void
    {
        unset($this->items[$key]);
    }

    public function count(): int
    {
        return count($this->items);
    }

    public function getIterator(): Iterator
    {
        return new ArrayIterator($this->items);
    }
}

$seed = 31;
$hash = 0;
for ($round = (int) ($argv[1] ?? 100); $round > 0; $round--) {
    $trie = new TrieNode();
    for ($i = 0; $i < 2500; $i++) {
        $seed = ($seed * 48271) % 2147483647;
        $node = $trie;
        foreach (str_split(strtr((string) ($seed % 200000), '0123456789', 'etaoinshrd')) as $letter) {
            $node = $node->children[$letter] ??= new TrieNode();
        }
        $node->count++;
    }
    $tree = null;
    foreach ($trie->words() as $word => $count) {
        $tree = Tree::insert($tree, strrev($word), $count);
    }
    $bag = new Bag();
    foreach (new InOrder($tree) as $word => $count) {
        $start = substr($word, 0, 3);
        $bag[$start] = ($bag[$start] ?? 0) + $count;
    }
    foreach ($bag as $start => $count) {
        $hash = ($hash * 31 + ord($start[0]) * $count + count($bag)) % 1000000007;
    }
}
echo "hash: $hash\n";
