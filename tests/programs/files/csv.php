<?php
// PHP's dialect of comma-separated values, with and without an escape character.
$records = [['plain', 'with space', 'a,b', 'say "hi"'], ["two\nlines", '', null, 1.5], ['back\\"slash', 'end']];
foreach (['\\', ''] as $escape) {
    $stream = fopen('php://memory', 'w+');
    foreach ($records as $record) {
        fputcsv($stream, $record, ',', '"', $escape);
    }
    fwrite($stream, "\nlast,\r\n");
    rewind($stream);
    fpassthru($stream);
    rewind($stream);
    while (($record = fgetcsv($stream, escape: $escape)) !== false) {
        echo json_encode($record), "\n";
    }
}
foreach (['', ' "a" b, c ', '"open', 'a;"b;c"', '"a""",,', "x\n", '"a\\', '""'] as $line) {
    echo json_encode([str_getcsv($line, escape: '\\'), str_getcsv($line, ';', "'", '')]), "\n";
}
str_getcsv('no escape given');
try {
    fputcsv(STDOUT, [], 'ab');
} catch (ValueError $error) {
    echo $error->getMessage(), "\n";
}
