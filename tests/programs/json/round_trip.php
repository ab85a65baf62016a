<?php
// JSON with its flags and its errors.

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

class Point implements JsonSerializable
{
    public function jsonSerialize(): mixed
    {
        return ['x' => 1.0, 'tags' => [], 'empty' => new stdClass()];
    }
}

echo json_encode([new Point(), [2 => null]], JSON_PRETTY_PRINT | JSON_PRESERVE_ZERO_FRACTION), "\n";
table(
    'json_encode',
    ["é/😀\u{2028}\x01\x7f"], ["é/\u{2028}", JSON_UNESCAPED_UNICODE | JSON_UNESCAPED_SLASHES], ['<\'&">', 15],
    [['1', '1e3', '0x1'], JSON_NUMERIC_CHECK], [[1], JSON_FORCE_OBJECT], [1e25],
    ["a\xffb", JSON_THROW_ON_ERROR], ["a\xf0\x80\x80b", JSON_INVALID_UTF8_SUBSTITUTE],
    [[NAN, STDIN], JSON_PARTIAL_OUTPUT_ON_ERROR], [[[1]], JSON_THROW_ON_ERROR, 1],
);
var_dump(json_decode('{"a": {"b": [1, -0, 2.5e1, true]}, "": "\ud83d\ude00\n", "7": {}}'));
table('json_decode', ['{"7": 12345678901234567890}', true, 9, JSON_BIGINT_AS_STRING], ['1', null, 0]);
foreach (['', '[1,]', '[1}', '01', '1.', '"a', "\"\xff\"", '"\ud800"', '"\x"', '{"\u0000a":1}', '[[[1]]]', '1 2'] as $text) {
    json_decode($text, depth: 2);
    echo json_last_error(), ' ', json_last_error_msg(), "\n";
}
