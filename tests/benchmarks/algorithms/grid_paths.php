<?php
// Exercises searches over a grid with small tuples, a heap in a class, and union-find.

const SIZE = 200;
const DIRECTIONS = [[0, 1], [1, 0], [0, -1], [-1, 0]];

class MinHeap
{
    private $items = [];

    public function isEmpty()
    {
        return empty($this->items);
    }

    public function push($item)
    {
        $at = count($this->items);
        $this->items[] = $item;
        while ($at > 0) {
            $parent = ($at - 1) >> 1;
            if ($this->items[$parent][0] <= $item[0]) {
                break;
            }
            $this->items[$at] = $this->items[$parent];
            $at = $parent;
        }
        $this->items[$at] = $item;
    }

    public function pop()
    {
        $top = $this->items[0];
        $last = array_pop($this->items);
        $size = count($this->items);
        if ($size > 0) {
            $at = 0;
            while (($child = 2 * $at + 1) < $size) {
                if ($child + 1 < $size && $this->items[$child + 1][0] < $this->items[$child][0]) {
                    $child++;
                }
                if ($last[0] <= $this->items[$child][0]) {
                    break;
                }
                $this->items[$at] = $this->items[$child];
                $at = $child;
            }
            $this->items[$at] = $last;
        }
        return $top;
    }
}

class DisjointSets
{
    private array $parents;

    public function __construct(public int $count)
    {
        $this->parents = range(0, $count - 1);
    }

    public function find(int $item): int
    {
        while ($this->parents[$item] !== $item) {
            $item = $this->parents[$item] = $this->parents[$this->parents[$item]];
        }
        return $item;
    }

    public function join(int $a, int $b): void
    {
        $a = $this->find($a);
        $b = $this->find($b);
        if ($a !== $b) {
            $this->parents[$a] = $b;
            $this->count--;
        }
    }
}

function cheapestPath($costs)
{
    $best = array_fill(0, SIZE, array_fill(0, SIZE, PHP_INT_MAX));
    $best[0][0] = 0;
    $heap = new MinHeap();
    $heap->push([0, 0, 0]);
    while (!$heap->isEmpty()) {
        [$cost, $x, $y] = $heap->pop();
        if ($cost > $best[$y][$x]) {
            continue;
        }
        foreach (DIRECTIONS as [$dx, $dy]) {
            $nx = $x + $dx;
            $ny = $y + $dy;
            if ($nx >= 0 && $ny >= 0 && $nx < SIZE && $ny < SIZE && $cost + $costs[$ny][$nx] < $best[$ny][$nx]) {
                $best[$ny][$nx] = $cost + $costs[$ny][$nx];
                $heap->push([$best[$ny][$nx], $nx, $ny]);
            }
        }
    }
    return $best[SIZE - 1][SIZE - 1];
}

function reachable($costs, $limit)
{
    $seen = array_fill(0, SIZE, array_fill(0, SIZE, false));
    $queue = [[SIZE / 2, SIZE / 2]];
    for ($head = 0; $head < count($queue); $head++) {
        [$x, $y] = $queue[$head];
        foreach (DIRECTIONS as $direction) {
            $nx = $x + $direction[0];
            $ny = $y + $direction[1];
            if (isset($costs[$ny][$nx]) && !$seen[$ny][$nx] && $costs[$ny][$nx] <= $limit) {
                $seen[$ny][$nx] = true;
                $queue[] = [$nx, $ny];
            }
        }
    }
    return count($queue);
}

function regions($costs)
{
    $sets = new DisjointSets(SIZE * SIZE);
    for ($y = 1; $y < SIZE; $y++) {
        for ($x = 1; $x < SIZE; $x++) {
            if (abs($costs[$y][$x] - $costs[$y - 1][$x]) < 3) {
                $sets->join($y * SIZE + $x, ($y - 1) * SIZE + $x);
            }
            if (abs($costs[$y][$x] - $costs[$y][$x - 1]) < 3) {
                $sets->join($y * SIZE + $x, $y * SIZE + $x - 1);
            }
        }
    }
    return $sets->count;
}

$rounds = (int) ($argv[1] ?? 10);
$seed = 5;
$paths = $reached = $regions = 0;
for ($round = 0; $round < $rounds; $round++) {
    $costs = [];
    for ($y = 0; $y < SIZE; $y++) {
        for ($x = 0; $x < SIZE; $x++) {
            $seed = ($seed * 48271) % 2147483647;
            $costs[$y][$x] = $seed % 9 + 1;
        }
    }
    $paths += cheapestPath($costs);
    $reached += reachable($costs, 7);
    $regions += regions($costs);
}
echo "paths: $paths\nreached: $reached\nregions: $regions\n";
