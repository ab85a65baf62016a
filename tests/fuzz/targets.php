<?php
// What the runtime's fuzzer does with each input. An exception that leaves fuzz() is a failure.

error_reporting(0);
require __DIR__ . '/classes.php';

function insist(bool $condition, string $property): void
{
    if (!$condition) {
        echo "Not true: $property\n";
        throw new LogicException($property);
    }
}

function fuzz_json(string $input): void
{
    json_decode($input, false, 4, JSON_BIGINT_AS_STRING | JSON_INVALID_UTF8_SUBSTITUTE);
    json_encode(json_decode($input, flags: JSON_INVALID_UTF8_IGNORE), JSON_PRETTY_PRINT);
    $value = json_decode($input, true);
    $isValid = json_last_error() === JSON_ERROR_NONE;
    insist(json_validate($input) === $isValid, 'validating agrees with decoding');
    $text = json_encode($value, JSON_PRESERVE_ZERO_FRACTION);
    insist($text === false || json_decode($text, true) === $value, 'a value survives encoding');
}

function fuzz_unserialize(string $input): void
{
    foreach ([[], ['allowed_classes' => ['Plain'], 'max_depth' => 4]] as $options) {
        try {
            serialize(unserialize($input, $options));
        } catch (Throwable) {
            // PHP too refuses some inputs with an exception.
        }
    }
}

function fuzz(string $input): void
{
    match (getenv('HOWDAH_FUZZ')) {
        'json' => fuzz_json($input),
        'unserialize' => fuzz_unserialize($input),
    };
}
