<?php
// In `$a[...] = &$a` the element is found before the variable becomes a reference.
set_error_handler(function ($level, $message) {
    echo "[$message] ";
});

function appended($start)
{
    $a = $start;
    $a[] = &$a;
    return count($a) . ' ' . count(end($a));
}

function nested($start)
{
    $a = $start;
    $a['x']['y'] = &$a;
    $a['z'] = 1;
    return implode(',', array_keys($a['x']['y']));
}

function alreadyShared($start)
{
    $a = $start;
    $alias = &$a;
    $a[1] = &$a;
    return count($alias);
}

function repeated($start)
{
    $total = 0;
    for ($i = 0; $i < 3; $i++) {
        $a = $start;
        $total += count($a[$i] = &$a);
        unset($a);
    }
    return $total;
}

function throughObject($start)
{
    $a = (object) ['items' => $start];
    $a->items[0] = &$a;
    return get_debug_type($a->items[0]);
}

foreach ([false, null, [7, 8], 'text', 5] as $start) {
    foreach (['appended', 'nested', 'alreadyShared', 'repeated', 'throughObject'] as $work) {
        try {
            echo $work($start), "\n";
        } catch (Error $error) {
            echo $error->getMessage(), "\n";
        }
    }
}

$top = false;
$top['self'] = &$top;
$unset[] = &$unset;
echo count($top), count($unset), "\n";
unset($top, $unset);
gc_collect_cycles();
