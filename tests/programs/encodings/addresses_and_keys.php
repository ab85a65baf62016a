<?php
// Internet addresses, derived keys, cuts between characters and the conventions of the C locale.
foreach (['192.0.2.7', '255.255.255.255', '1.2.3', '01.2.3.4', '', '2001:db8:0:0::1', ':'] as $address) {
    $packed = inet_pton($address);
    echo json_encode([ip2long($address), bin2hex($packed), inet_ntop($packed)]), "\n";
}
echo long2ip(3221225991), ' ', long2ip(-1), ' ', long2ip(1 << 32), "\n";

foreach ([0, 1, 39, 40, 41, 90] as $length) {
    echo hash_pbkdf2('sha1', 'secret', 'salt', 3, $length), ' ';
    echo bin2hex(hash_pbkdf2('sha256', 'secret', '', 1, $length, true)), "\n";
}
foreach ([['crc32b', 1, 0], ['md5', 0, 0], ['md5', 1, -1]] as [$algorithm, $rounds, $length]) {
    try {
        hash_pbkdf2($algorithm, 'secret', 'salt', $rounds, $length);
    } catch (ValueError $error) {
        echo $error->getMessage(), "\n";
    }
}
foreach (['sha224', 'sha3-224', 'sha3-256', 'sha3-384', 'sha3-512', 'crc32', 'crc32c'] as $algorithm) {
    $chained = '';
    for ($length = 0; $length < 300; $length++) {
        $chained = hash($algorithm, substr(str_repeat("\xfe" . $chained, 300), 0, $length));
        $all[$length] = $chained;
    }
    echo $algorithm, ' ', hash($algorithm, 'abc'), ' ', md5(implode($all)), "\n";
}
echo hash_hmac('sha3-256', 'data', str_repeat('key', 50)), ' ', hash_hmac('sha224', 'data', 'key'), "\n";
var_dump(in_array('sha256', hash_hmac_algos()), in_array('crc32b', hash_hmac_algos()));

for ($start = -11; $start <= 11; $start++) {
    foreach ([null, -20, -2, -1, 0, 1, 2, 3, 5, 20] as $length) {
        echo mb_strcut('aé€𝄞', $start, $length), '|';
    }
    echo bin2hex(mb_strcut('aé€𝄞', $start, 2, '8bit')), "\n";
}
echo json_encode(localeconv()), "\n";
var_dump(gethostname() === php_uname('n'));
