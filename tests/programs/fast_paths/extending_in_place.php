<?php
// Strings and arrays that replace themselves with longer ones, while others may still hold them.

class Box
{
    public $text = '';
    public array $items = [];
}

function changed(&$text)
{
    $text = str_repeat('z', 3);
    return '!';
}

function extend(&$text, &$items, $number)
{
    $text = $text . '<' . $number . '>';
    $items += ["key$number" => $text, 0 => $number];
}

function gather($start, array $defaults)
{
    $text = $start;
    $items = $defaults;
    $kept = [];
    $box = new Box();
    for ($number = 0; $number < 40; $number++) {
        $text = $text . $number;
        $text = $text . ',' . $number % 3;
        $items = $items + [$number => "n$number"];
        $items += $items;
        $box->items += ["k$number" => $number];
        $kept['sums'] ??= [];
        $kept['sums'] += [$number % 7 => $number];
        if ($number % 9 === 0) {
            $kept[] = [$text, $items, $box->items];
            $table[$text] = $number;
        }
        if ($number % 16 === 15) {
            $text = $text . $text;
            $table[$text] = 'hashed';
            unset($table[$text]);
        }
        extend($text, $items, $number);
    }
    echo $start, ' ', count($defaults), ' ', md5(json_encode([$text, $items, $kept, $table, $box])), "\n";
}

gather('', []);
gather(str_repeat('ab', $argc), range(1, 20 + $argc));
gather(7, ['a' => 1]);

for ($round = 0; $round < 2; $round++) {
    $text = "start$round";
    $text = $text . '-' . changed($text);
    $items = ['a' => $round];
    foreach ($items as $key => &$value) {
        $items += ['b' => 2];
        echo $key;
    }
    unset($value);
    $number = $round;
    $number = $number . 5;
    echo " $text $number ", $text[-1], $text[-2], @$text[-50], "\n";
}

class Witness
{
    public function __destruct()
    {
        echo 'sees ', implode(array_keys($GLOBALS['items'])), "\n";
    }
}

for ($round = 0; $round < 2; $round++) {
    $items = $items + ['a' => new Witness(), "c$round" => 1];
}

function lookUp(array $grid, $row, $column)
{
    return json_encode([$grid[$row][$column] ?? 'none', isset($grid[$row]['x']), empty($grid[$row][0])]);
}

$matches = 0;
foreach ([0, 1, 2, 3, 4] as $row) {
    echo lookUp([['x' => 1, 5], null, 'text', 7], $row, $row % 2 ? 'x' : 0), "\n";
    $matches += $row > 1;
    $matches = $matches * ($row !== 9) - ($row === 4) + (($row < 2) | ($row > 3));
}
echo $matches, "\n";

$queue = ['a' => 1, 'b' => &$matches, 'c' => 3];
end($queue);
echo array_shift($queue), key($queue), array_shift($queue), key($queue), array_shift($queue), "\n";
$queue[] = 'first';
$queue['d'] = 4;
$long = [...range(1, 30), "text$matches", &$matches, [$matches]];
$copy = $long;
$copy[31] = 'through';
echo json_encode([$queue, array_slice($long, 28), array_slice(array_merge($copy, $long), -4)]), "\n";
