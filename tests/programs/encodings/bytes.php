<?php
// Binary data, transfer encodings and digests.

// Prints each call with its result or its exception.
function table(string $function, array ...$calls): void
{
    foreach ($calls as $arguments) {
        echo $function, substr(json_encode($arguments, JSON_PARTIAL_OUTPUT_ON_ERROR), 0, 70), ' ';
        try {
            echo addcslashes(serialize($function(...$arguments)), "\0..\37\177..\377"), "\n";
        } catch (Throwable $error) {
            echo $error::class, ': ', $error->getMessage(), "\n";
        }
    }
}

table('pack', ['nvNJ', 1, 2, 3, -4], ['a4A4Z3', 'ab', 'ab', 'abc'], ['H*h3', 'f0a', '123'], ['c*', 1, -1], ['Eg', 1.5, 1.5], ['x2X@4'], ['N2', 1], ['C', 1, 2], ['y']);
table('unpack', ['nbig/vlittle/c2n', "\1\2\1\2\xff\1"], ['A3a/Z*z', "a  b\0c"], ['H3', "\x12\x34"], ['C*', 'ab', 1], ['Ca/X/Cb/@2/Cc', 'xyz'], ['N', 'ab']);
table('base64_encode', ['a'], ['ab'], ["\xff\xfe\xfd"]);
table('base64_decode', ['YW I=', true], ['Y*Q'], ['Y*Q', true], ['YQ=', true]);
table('hex2bin', ['6a6B'], ['6'], ['zz']);
table('convert_uuencode', ['test text']);
table('convert_uudecode', [convert_uuencode(str_repeat('abcde', 10))]);
table('quoted_printable_encode', [str_repeat('é=', 14) . " \r\n"]);
table('quoted_printable_decode', ["a=3D= \r\nb=zz"]);
table('addslashes', ["'\"\\\0"]);
table('stripcslashes', ['\x41\101\n\q\x']);
table('escapeshellarg', ["it's"]);
foreach (['md4', 'md5', 'sha1', 'sha256', 'sha384', 'sha512', 'ripemd160', 'adler32', 'crc32b', 'fnv132', 'fnv1a64'] as $name) {
    echo $name, ' ', hash($name, 'Howdah'), "\n";
}
table('hash_hmac', ['sha256', 'data', str_repeat('k', 100)], ['crc32b', '', '']);
table('hash_equals', ['a', 'a'], ['a', 'b'], ['1', 1]);
$context = hash_init('sha1');
hash_update($context, 'How');
$copy = hash_copy($context);
hash_update($context, 'dah');
var_dump(hash_final($context) === sha1('Howdah'), hash_final($copy) === sha1('How'), crc32('Howdah'));
var_dump(md5_file(__FILE__) === md5(file_get_contents(__FILE__)));
