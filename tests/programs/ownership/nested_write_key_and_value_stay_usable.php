<?php // String variables used as key and value of a nested write stay valid afterwards
$index = [['first' => "f$argc"], $argc];
for ($i = 0; $i < 3; $i++) {
    $key = 'key' . $i;
    $value = str_repeat('v', $i + $argc);
    $index[0][$key] = $value;
    $index[0][$key . '_tmp'] = $value . '+';
    $key .= '?';
    $value .= '?';
    echo $key, ' ', $value, "\n";
}
unset($key, $value);
echo json_encode($index), "\n";
