<?php // The value returned by a delegated generator becomes the result of yield from
function section(string $name, int $count): Generator {
    for ($k = 1; $k <= $count; $k++) { yield "$name.$k"; }
    return [$name => $count];
}
function book(int $n): Generator {
    $contents = yield from section("intro$n", $n);
    return $contents + (yield from section("body$n", $n + 1));
}
$book = book($argc);
foreach ($book as $key => $page) { echo "$key=$page "; }
echo json_encode($book->getReturn()), "\n";
