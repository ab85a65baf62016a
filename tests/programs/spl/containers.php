<?php
// SPL's lists, heaps, fixed arrays and object storage.
function attempt(callable $action): void
{
    try {
        echo json_encode($action()), "\n";
    } catch (Throwable $error) {
        echo get_class($error), ': ', $error->getMessage(), "\n";
    }
}

$list = new SplDoublyLinkedList();
foreach (['a', 'b', 'c', 'd'] as $letter) {
    $list[] = $letter . $letter;
}
$list->add(1, 'inserted');
foreach ($list as $key => $value) {
    echo "$key=$value ";
    if ($value === 'bb') {
        unset($list[0]);
    }
}
echo $list->serialize(), "\n";
$list->setIteratorMode(SplDoublyLinkedList::IT_MODE_LIFO | SplDoublyLinkedList::IT_MODE_DELETE);
attempt(fn() => [iterator_to_array(clone $list), count($list), $list[0]]);
attempt(fn() => $list[9]);
attempt(fn() => (new SplStack())->pop());
attempt(fn() => (new SplQueue())->setIteratorMode(SplDoublyLinkedList::IT_MODE_LIFO));

$queue = new SplPriorityQueue();
for ($i = 0; $i < 24; $i++) {
    $queue->insert("task$i", $i * 7 % 4);
}
echo implode(' ', iterator_to_array(unserialize(serialize($queue)))), "\n";
echo implode(' ', iterator_to_array($queue)), "\n";

class Fragile extends SplMinHeap
{
    protected function compare($first, $second): int
    {
        echo "($first $second)";
        return $second === 13 ? throw new Exception('unlucky') : parent::compare($first, $second);
    }
}
$heap = new Fragile();
array_map($heap->insert(...), [5, 3, 8, 1, 9]);
attempt(fn() => [$heap->extract(), $heap->extract()]);
attempt(fn() => $heap->insert(13));
attempt(fn() => $heap->top());
print_r($heap);

$fixed = SplFixedArray::fromArray([2 => 'two', 0 => [1]]);
$fixed->setSize(4);
attempt(fn() => [$fixed, isset($fixed[1]), $fixed['2'], $fixed[7] ?? 'none']);
attempt(fn() => $fixed[4]);
attempt(fn() => $fixed['x'] = 1);
echo serialize($fixed), "\n";

$storage = new SplObjectStorage();
$objects = [new stdClass(), new stdClass(), new stdClass()];
foreach ($objects as $index => $object) {
    $storage[$object] = "info$index";
}
$others = clone $storage;
unset($others[$objects[1]]);
attempt(fn() => [$storage->removeAllExcept($others), $storage == $others]);
foreach ($storage as $index => $object) {
    echo $index, ' ', $storage->getInfo(), ' ', $storage[$object], "\n";
}
attempt(fn() => $storage[$objects[1]]);
$restored = new SplObjectStorage();
$restored->unserialize($storage->serialize());
print_r($restored);

$storage[$storage] = $list;
$list->push($storage);
unset($storage, $list);
var_dump(gc_collect_cycles() > 0);
