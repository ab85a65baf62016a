<?php
// The order in which operands, keys and containers are evaluated and read.

function note($value) {
    echo is_scalar($value) ? $value : gettype($value), ' ';
    return $value;
}

function replace() {
    $GLOBALS['rows'] = [[7, 8]];
    return 1;
}

$rows = [[1, 2]];
echo $rows[0][replace()], "\n";

$object = new stdClass();
$object->{note('list')}[note('key')] ??= note('value');
$object->{note('list')}[note('key')] ??= note('unused');
echo json_encode($object), "\n";

$nothing = null;
var_dump($nothing?->a->b(note('skipped'))[note('too')], isset($nothing?->a), empty($nothing?->a));

$list = [1, [2, 3]];
[$first, [, &$third]] = $list;
$third++;
[note(1) => $list[note(0)], 0 => $list[]] = $list;
echo json_encode($list), "\n";

$name = 'dynamic';
$$name = [1];
$$name[] = @$missing['key'] ?: 'fallback';
echo json_encode($dynamic), "\n";

echo 'text' |> strtoupper(...) |> (fn($text) => "<$text>") |> 'strrev', "\n";

function bump(&$value) { return ++$value; }
$callable = 'bump';
$counts = [];
$callable($counts['a']['b']);
$callable(value: $counts['c']);
$arguments = [5];
$callable(...$arguments);
echo json_encode([$counts, $arguments]), "\n";

$late = 3;
echo max($late, $late = -8), ' ', intdiv($late, $late = 2), DIRECTORY_SEPARATOR, PATH_SEPARATOR, "\n";
$neverRead;

foreach ($neverSet as &$each) {}
var_dump(array_key_exists('neverSet', get_defined_vars()));
$flag = false;
$alias = &$flag;
$flag['a']['b'] = 1;
echo json_encode($alias), "\n";
