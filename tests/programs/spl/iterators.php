<?php
// The iterators that wrap other iterators, and the order in which they call them.
function pairs(iterable $iterable): void
{
    foreach ($iterable as $key => $value) {
        echo json_encode($key), '=', json_encode($value), ' ';
    }
    echo "\n";
}

class Traced implements Iterator
{
    private int $position = 0;
    public function rewind(): void { echo 'R'; $this->position = 0; }
    public function valid(): bool { echo 'V'; return $this->position < 4; }
    public function current(): mixed { echo 'C'; return 'item' . $this->position; }
    public function key(): mixed { echo 'K'; return $this->position; }
    public function next(): void { echo 'N'; $this->position++; }
    public function describe(): string { return 'passed through'; }
}

pairs(new Traced());
pairs(new LimitIterator(new Traced(), 1, 2));
pairs(new LimitIterator(new InfiniteIterator(new Traced()), 3, 3));
pairs(new CallbackFilterIterator(new Traced(), fn($value, $key) => $key % 2));
pairs(new NoRewindIterator(new Traced()));
pairs(new RegexIterator(new Traced(), '/m([12])/', RegexIterator::GET_MATCH));
echo (new IteratorIterator(new Traced()))->describe(), iterator_count(new Traced()), "\n";

$appended = new AppendIterator();
$appended->append(new EmptyIterator());
$appended->append(new Traced());
$appended->append(new ArrayIterator(['last']));
pairs($appended);

$caching = new CachingIterator(new Traced(), CachingIterator::FULL_CACHE | CachingIterator::CALL_TOSTRING);
foreach ($caching as $value) {
    echo $caching, $caching->hasNext() ? ', ' : '. ';
}
pairs($caching->getCache());

$both = new MultipleIterator(MultipleIterator::MIT_NEED_ANY | MultipleIterator::MIT_KEYS_ASSOC);
$both->attachIterator(new ArrayIterator([1, 2]), 'number');
$both->attachIterator((fn() => yield 'only')(), 'word');
pairs($both);

class Announcing extends RecursiveIteratorIterator
{
    public function beginIteration(): void { echo 'begin '; }
    public function endIteration(): void { echo 'end'; }
    public function beginChildren(): void { echo '<', $this->getDepth(), ' '; }
    public function endChildren(): void { echo $this->getDepth(), '> '; }
    public function nextElement(): void { echo '*'; }
}
$tree = new RecursiveArrayIterator(['a' => 1, 'b' => ['c' => [], 'd' => [2, 3]], 'e' => 4]);
foreach ([0, 1, 2] as $mode) {
    $walk = new Announcing($tree, $mode);
    pairs($walk);
    $walk->setMaxDepth(1);
    pairs($walk);
}
pairs(new RecursiveIteratorIterator(new ParentIterator($tree), RecursiveIteratorIterator::SELF_FIRST));
foreach (new RecursiveTreeIterator($tree) as $key => $line) {
    echo "$line ($key)\n";
}
