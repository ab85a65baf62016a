<?php
// Writes the first corpus of the runtime's fuzzer: samples.php json|unserialize FOLDER

error_reporting(E_ALL & ~E_DEPRECATED);
require __DIR__ . '/classes.php';

[, $format, $folder] = $argv;

$plain = new Plain();
$plain->open = &$plain->typed;
$loop = new stdClass();
$loop->self = $loop;
$shared = [1, 'two'];
$shared[2] = &$shared[0];
$storage = new SplObjectStorage();
$storage[$plain] = $loop;
$queue = new SplQueue();
$queue[] = $storage;
$heap = new SplMinHeap();
$heap->insert(1);
$priorities = new SplPriorityQueue();
$priorities->insert('a', 2);

$samples = [
    null, true, -12, PHP_INT_MAX, 1.5e-7, INF, "tab\t\"é\u{1F418}\0", [[], [[1.0]]],
    ['a' => ['b' => null], 7 => false, '' => '/'], $shared, $loop, [$plain, $plain], Suit::Hearts,
    new Sleeper(), new Modern([$loop, $shared]), [new Custom([$plain, $shared]), $plain],
    new ArrayObject($shared), new ArrayIterator($shared), SplFixedArray::fromArray([$loop, 1]),
    $storage, $queue, $heap, $priorities, new TypeError('failed', 3, new Exception()),
];
foreach ($samples as $index => $sample) {
    $text = $format === 'json'
        ? json_encode($sample, JSON_PARTIAL_OUTPUT_ON_ERROR)
        : serialize($sample);
    file_put_contents("$folder/sample$index", $text);
}
if ($format === 'unserialize') {
    foreach ([new ArrayObject($shared), $storage, $queue] as $container) {
        $name = $container::class;
        $body = $container->serialize();
        $text = sprintf('C:%d:"%s":%d:{%s}', strlen($name), $name, strlen($body), $body);
        file_put_contents("$folder/$name", $text);
    }
}
