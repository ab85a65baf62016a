<?php
// Debian's JSON Schema validator, whose formats lean on the date classes and filter_var.
error_reporting(E_ALL & ~E_DEPRECATED);
require '/usr/share/php/JsonSchema/autoload.php';

$schema = json_decode(<<<'JSON'
{
    "type": "array",
    "items": {"$ref": "#/definitions/visit"},
    "definitions": {"visit": {
        "type": "object",
        "required": ["at", "mail"],
        "properties": {
            "at": {"format": "date-time"}, "day": {"format": "date"}, "mail": {"format": "email"},
            "page": {"format": "uri"}, "from": {"format": "ipv4"}, "count": {"type": "integer", "maximum": 9}
        }
    }}
}
JSON);

$visits = [];
for ($n = 0; $n < 200; $n++) {
    $visits[] = (object) [
        'at' => sprintf('2024-%02d-10T12:00:00.5+01:00', $n % 14),
        'day' => sprintf('2023-02-%02d', $n % 31 + 1),
        'mail' => $n % 17 ? "user$n@example.org" : "user $n",
        'page' => $n % 19 ? "https://example.org/$n" : 'http://a b',
        'from' => '192.0.2.' . $n * 2,
        'count' => $n % 11,
    ];
}
$validator = new JsonSchema\Validator;
$validator->validate($visits, $schema);
print_r(array_count_values(array_column($validator->getErrors(), 'message')));
unset($validator);
gc_collect_cycles();
