<?php
// Reading, writing and seeking behave alike in memory and in a file.
var_dump(fopen(__FILE__, 'r'));
foreach ([fopen('php://memory', 'w+'), fopen('php://temp', 'r+'), tmpfile()] as $stream) {
    fwrite($stream, "first line\nsecond--third");
    fprintf($stream, "\n%d %s\n", 42, 'apples');
    rewind($stream);
    $seen = [fgets($stream, 4), fgetc($stream), fgets($stream), ftell($stream)];
    $seen[] = stream_get_line($stream, 0, '--');
    $seen[] = fwrite($stream, 'THIRDS', 5);
    $seen[] = [fread($stream, 1), fscanf($stream, '%d %s'), feof($stream), fgets($stream), feof($stream)];
    $seen[] = [fseek($stream, -7, SEEK_END), feof($stream), fread($stream, 100)];
    $seen[] = [ftruncate($stream, 22), fstat($stream)['size'], stream_get_contents($stream, null, 6)];
    echo json_encode($seen), "\n";
    fclose($stream);
}
try {
    fgets($stream);
} catch (TypeError $error) {
    echo $error->getMessage(), "\n";
}

$long = fopen('php://memory', 'w+');
fwrite($long, str_repeat('x', 8191) . '<>' . str_repeat('y', 9000) . "\nend");
rewind($long);
echo strlen(stream_get_line($long, 20000, '<>')), ' ', strlen(fgets($long)), ' ';
echo stream_copy_to_stream($long, STDOUT), "\n";

ob_start();
fwrite(fopen('php://output', 'w'), 'buffered');
fwrite(STDOUT, "direct\n");
echo strtoupper(ob_get_clean()), "\n";
var_dump(STDIN, $long, fopen('php://nothing', 'r'));
