<?php // Nested writes overwrite a key and add a key in a string-keyed inner array
$config = [['host' => "node$argc", 'mode' => str_repeat('r', $argc)], $argc];
$before = $config;
$config[0]['mode'] = str_repeat('w', $argc + 1);
for ($i = 0; $i < 3; $i++) {
    $config[0]["opt$i"] = "val$i";
}
echo json_encode($config), "\n", json_encode($before), "\n";
