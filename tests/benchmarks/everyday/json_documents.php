<?php
// Exercises round trips through JSON, and recursive walks over the arrays and objects they give.

function makeUser(int $id): array
{
    return [
        'id' => $id,
        'name' => "User \"$id\"",
        'email' => "user$id@example.com",
        'active' => $id % 3 !== 0,
        'balance' => $id * 1.25,
        'tags' => array_slice(['admin', 'staff', 'guest', 'beta'], $id % 4),
        'address' => ['street' => "$id Main Street", 'zip' => (string) (10000 + $id), 'floor' => null],
    ];
}

function flatten(array $data, string $prefix, array &$flat): void
{
    foreach ($data as $key => $value) {
        if (is_array($value)) {
            flatten($value, "$prefix$key.", $flat);
        } else {
            $flat[$prefix . $key] = $value;
        }
    }
}

function weigh(mixed $value): int
{
    if (is_object($value) || is_array($value)) {
        $weight = 0;
        foreach ($value as $member) {
            $weight += weigh($member);
        }
        return $weight;
    }
    return is_string($value) ? strlen($value) : (int) $value;
}

$total = 0;
for ($round = (int) ($argv[1] ?? 100) * 4; $round > 0; $round--) {
    $json = json_encode(['page' => $round, 'users' => array_map(makeUser(...), range($round, $round + 199))]);
    $flat = [];
    flatten(json_decode($json, true), '', $flat);
    $document = json_decode($json);
    foreach ($document->users as $user) {
        $user->balance += 10;
        $user->address->country = 'NZ';
    }
    $total += count($flat) + weigh($document) + strlen(json_encode($document, JSON_PRETTY_PRINT));
}
echo "total: $total\n";
