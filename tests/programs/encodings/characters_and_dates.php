<?php
// Text counted in characters, and dates.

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

table('mb_strlen', ['añ€😀'], ['añ', '8bit'], ['a', 'klingon']);
table('mb_substr', ['añ€😀', 1, 2], ['añ€😀', -3, -1], ['añ', 5]);
table('mb_str_split', ['añ€', 2]);
table('mb_strrpos', ['ñañaña', 'ña', -3], ['ñ', 'a', 2]);
table('mb_stristr', ['straÑo', 'ñ']);
table('mb_strtoupper', ['straße ǆ']);
table('mb_strtolower', ['ΟΔΟΣ ΣΑ']);
table('mb_convert_case', ["l'été d'ÉMILE", MB_CASE_TITLE], ['ß', MB_CASE_UPPER_SIMPLE]);
table('mb_strimwidth', ['日本語のテキスト', 0, 9, '…']);
table('mb_str_pad', ['ñ', 6, '→←', STR_PAD_BOTH]);
table('mb_trim', ["\u{3000}a b\u{a0}"]);
table('mb_chr', [0x20ac], [0xd800]);
table('mb_check_encoding', ["\xc3\x28"], [['é']]);
table('mb_convert_encoding', ["é€", 'ISO-8859-1'], ["\xe9", 'UTF-8', 'ISO-8859-1']);
table('date', ['D, jS F Y z t L N W o g:i:s A e T P p U \Y B', 1709210096], ['c|r', -1], ['y n G h u v X', 0]);
table('mktime', [0, 0, 0, 14, 31, 2023], [1, 2, 3, 4, 5, 69]);
table('checkdate', [2, 29, 1900], [2, 29, 2000]);
table('getdate', [86400]);
