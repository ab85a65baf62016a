<?php
// A variable that is stored in an element is read after the array is separated. If it is a
// reference to that array, the array then holds itself.

function append(array &$list, &$value) { $list[] = $value; }

function main()
{
    $list = [1];
    $alias = &$list;
    $list[] = $alias;
    var_dump($list);
    print_r($list);
    var_export($list);
    echo count($list, COUNT_RECURSIVE), serialize($list), json_encode($list) ?: 'no JSON', "\n";

    $fresh = null;
    $other = &$fresh;
    var_dump($fresh['self'] = $other);

    $outer = [[0]];
    $same = &$outer;
    $outer[0][0] = $same;
    echo count($outer[0][0][0][0][0]), "\n";

    $object = new stdClass();
    $items = &$object->items;
    $object->items['key'] = $items;
    echo implode(array_keys($items['key']['key'])), "\n";

    $plain = [1];
    $plain[] = $plain;
    $apart = [2];
    for ($round = 0; $round < 3; ++$round) {
        append($plain, $apart);
        append($plain, $round);
    }
    echo json_encode($plain), "\n";
    append($apart, $apart);
    echo count($apart[1][1][1]), "\n";
}

main();
echo gc_collect_cycles(), "\n";
