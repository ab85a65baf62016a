<?php
$text = '';
$snapshots = [];
for ($step = 0; $step < 3000; $step++) {
    $text .= $step % 10;
    if ($step % 499 === 0) {
        $snapshots[] = $text;
    }
}
foreach ($snapshots as $snapshot) {
    echo strlen($snapshot), ' ', crc32($snapshot), "\n";
}

$doubled = 'ab';
for ($step = 0; $step < 18; $step++) {
    $doubled .= $doubled;
    $doubled .= $step;
}
echo strlen($doubled), ' ', crc32($doubled), "\n";

$key = str_repeat('k', 3);
$table = ['kkk' => 'short', 'kkk!' => 'long'];
echo $table[$key], ' ';
$key .= '!';
echo $table[$key], "\n";

$number = 12;
$number .= 'th';
$undefined .= $number;
echo $undefined, "\n";
