<?php
header('Location: /elsewhere');
header('X-Tag: one');
header('x-tag: two');
$headers = [headers_sent(), headers_list(), http_response_code()];

ob_start();
echo 'outer ';
ob_start(fn(string $text, int $mode) => "<$mode:$text>");
echo 'one';
ob_flush();
echo 'dropped';
ob_clean();
echo 'two';
$facts = [ob_get_level(), ob_get_length(), ob_get_contents()];
ob_end_flush();
var_dump(ob_get_clean(), $facts);

ob_start(fn(string $text) => "[$text]", 4);
foreach (['ab', 'cd', 'e', 'fghij', 'k'] as $piece) {
    echo $piece;
}
ob_end_flush();

ob_start(fn() => false);
echo "\npassed through\n";
ob_end_flush();

ob_start(fn() => throw new Exception('from the handler'));
echo "kept when the handler throws\n";
try {
    ob_end_flush();
} catch (Exception $error) {
    echo $error->getMessage(), ' at level ', ob_get_level(), "\n";
}

var_dump(ob_end_clean(), ob_get_clean(), ob_start('no_such_function'));

var_dump($headers, headers_sent($file, $line), $line);
header('X-Late: yes');

ob_start(flags: 0);
ob_clean();
ob_end_clean();
print_r(ob_list_handlers());
