<?php
// What stands for a character that cannot be written, and the fields of a local time.
foreach ([null, 0x2a, 0xfffd, 'NONE', 0xd800, -1, 'other', 63] as $substitute) {
    try {
        mb_substitute_character($substitute);
    } catch (ValueError $error) {
        echo $error->getMessage(), "\n";
    }
    echo mb_substitute_character(), ' ', mb_convert_encoding("a\xffé", 'UTF-8', 'UTF-8'), ' ';
    echo mb_convert_encoding('a€b', 'ASCII', 'UTF-8'), ' ', mb_strtoupper("a\xffb"), "\n";
}

foreach (['UTC', 'Europe/Paris', 'Asia/Tokyo'] as $zone) {
    date_default_timezone_set($zone);
    echo json_encode([localtime(-86401), localtime(1720000000, true)]), "\n";
}
$now = gettimeofday();
echo implode(' ', array_keys($now)), ' ', $now['minuteswest'], ' ', $now['dsttime'], "\n";
var_dump(gettimeofday(true) >= $now['sec'], is_string(PHP_BINARY));
