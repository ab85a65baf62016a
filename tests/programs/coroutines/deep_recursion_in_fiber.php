<?php
// A fiber recurses as deeply as the script does, and many fibers can wait at once.
function descend(int $depth): int {
    return $depth === 0 ? Fiber::suspend('bottom') : descend($depth - 1) + 1;
}

$deep = new Fiber(descend(...));
echo $deep->start(100000), "\n";

$waiting = [];
for ($index = 0; $index < 2000; $index++) {
    $waiting[$index] = new Fiber(descend(...));
    $waiting[$index]->start(2);
}
$total = 0;
foreach ($waiting as $index => $fiber) {
    $fiber->resume($index);
    $total += $fiber->getReturn();
}
$deep->resume(1);
echo $total, ' ', $deep->getReturn(), "\n";
