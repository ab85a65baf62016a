<?php
// Dynamic properties: their keys, a walk while they change, and objects of a missing class.

$record = (object) [7 => "seven", "name" => "ada"];
$record->{8} = "eight";
var_dump(array_keys((array) $record), array_keys(get_object_vars($record)));
foreach ($record as $key => $value) {
    var_dump($key);
}

$queue = new stdClass;
for ($index = 0; $index < 6; $index++) {
    $queue->{"job$index"} = $index;
}
foreach ($queue as $name => $index) {
    echo $name, " ";
    if ($name === "job2") {
        unset($queue->job0, $queue->job1);
        for ($extra = 0; $extra < 5; $extra++) {
            $queue->{"extra$extra"} = $extra;
        }
    }
}
echo "\n";

$copy = clone $record;
foreach ([$record, $copy] as $position => $object) {
    $object->name .= $position;
    $object->tags[] = $position;
}
echo json_encode([$record, $copy]), "\n";

$stranger = unserialize('O:8:"Stranger":1:{s:4:"name";s:3:"bob";}');
var_dump($stranger->name);
foreach ([fn() => $stranger->name = "eve", fn() => $stranger->greet()] as $action) {
    try {
        $action();
    } catch (Error $error) {
        echo strstr($error->getMessage(), ".", true), "\n";
    }
}
echo serialize($stranger), "\n";
