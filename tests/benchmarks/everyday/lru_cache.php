<?php
// Exercises two LRU caches: one of linked objects, and one that relies on an array's order.
declare(strict_types=1);

interface Cache
{
    public function get(string $key): mixed;
    public function put(string $key, mixed $value): void;
}

final class Entry
{
    public ?Entry $previous = null;
    public ?Entry $next = null;

    public function __construct(public readonly string $key, public mixed $value) {}
}

final class LinkedCache implements Cache
{
    private array $entries = [];
    private Entry $head;
    private Entry $tail;

    public function __construct(private int $capacity)
    {
        $this->head = new Entry('', null);
        $this->tail = new Entry('', null);
        $this->head->next = $this->tail;
        $this->tail->previous = $this->head;
    }

    public function get(string $key): mixed
    {
        if (!isset($this->entries[$key])) {
            return null;
        }
        $entry = $this->entries[$key];
        $this->unlink($entry);
        $this->pushFront($entry);
        return $entry->value;
    }

    public function put(string $key, mixed $value): void
    {
        if (count($this->entries) >= $this->capacity) {
            $oldest = $this->tail->previous;
            $this->unlink($oldest);
            unset($this->entries[$oldest->key]);
        }
        $this->pushFront($this->entries[$key] = new Entry($key, $value));
    }

    private function unlink(Entry $entry): void
    {
        $entry->previous->next = $entry->next;
        $entry->next->previous = $entry->previous;
    }

    private function pushFront(Entry $entry): void
    {
        $entry->next = $this->head->next;
        $entry->previous = $this->head;
        $this->head->next->previous = $entry;
        $this->head->next = $entry;
    }
}

final class OrderedCache implements Cache
{
    private array $items = [];

    public function __construct(private int $capacity) {}

    public function get(string $key): mixed
    {
        if (!array_key_exists($key, $this->items)) {
            return null;
        }
        $value = $this->items[$key];
        unset($this->items[$key]);
        return $this->items[$key] = $value;
    }

    public function put(string $key, mixed $value): void
    {
        $this->items[$key] = $value;
        if (count($this->items) > $this->capacity) {
            unset($this->items[array_key_first($this->items)]);
        }
    }
}

$requests = (int) ($argv[1] ?? 100) * 15000;
foreach ([new LinkedCache(2000), new OrderedCache(200)] as $cache) {
    $seed = 7;
    $hits = $sum = 0;
    for ($i = 0; $i < $requests; $i++) {
        $seed = ($seed * 48271) % 2147483647;
        $id = $seed % (1 << (4 + $seed % 11));
        $key = "user:$id";
        $user = $cache->get($key);
        if ($user === null) {
            $cache->put($key, ['id' => $id, 'score' => $id % 97]);
        } else {
            $hits++;
            $sum += $user['score'];
        }
    }
    printf("%s: %d hits, sum %d\n", $cache::class, $hits, $sum);
}
