<?php
$list = range(1, 2);
foreach ($list as $value) {
    $list[] = $value;
}

foreach ($list as &$item) {
    $item *= 2;
}
$item = 0;

echo implode('', $list), "\n";
