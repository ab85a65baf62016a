<?php
// filter_var, password hashing, the rarer digests, and conversions between character sets.
$cases = [
    FILTER_VALIDATE_INT => ['42', ' -7 ', '+0', '007', '1e3', '9223372036854775808', '', 1.0, true, null],
    FILTER_VALIDATE_FLOAT => ['1.5', '-.5e3', '1,000', '1e999', '1.', 'abc', '0.0'],
    FILTER_VALIDATE_BOOL => ['Yes', 'off', '', '2', false],
    FILTER_VALIDATE_EMAIL => ['a.b+c@example.org', 'a..b@x.y', 'a@localhost', '"q.@"@x.org', 'a@[192.0.2.1]', 'é@x.org', 'a@-x.org'],
    FILTER_VALIDATE_URL => ['https://u:p@example.org:8/a?b#c', 'example.org', 'http://a_b/', 'mailto:a@b', 'http://[2001:db8::1]/', 'http://a b'],
    FILTER_VALIDATE_IP => ['192.0.2.1', '1.2.3', '01.2.3.4', '::ffff:1.2.3.4', '1::2::3'],
    FILTER_VALIDATE_MAC => ['01:23:45:67:89:ab', '0123.4567.89ab', '01-23:45-67-89-ab'],
    FILTER_VALIDATE_DOMAIN => ['a_b.org.', 'a..b'],
];
foreach ($cases as $filter => $values) {
    echo json_encode(filter_var($values, $filter, FILTER_REQUIRE_ARRAY | FILTER_NULL_ON_FAILURE)), "\n";
}
foreach (array_slice(filter_list(), 10, -1) as $name) {
    echo $name, ': ', filter_var("<b>-1.5e3 'é' &amp; a@b\t", filter_id($name)), "\n";
}
echo json_encode([
    filter_var('0x1F', FILTER_VALIDATE_INT, FILTER_FLAG_ALLOW_HEX),
    filter_var('11', FILTER_VALIDATE_INT, ['options' => ['max_range' => 10, 'default' => 'none']]),
    filter_var('1.234,5', FILTER_VALIDATE_FLOAT, ['options' => ['decimal' => ','], 'flags' => FILTER_FLAG_ALLOW_THOUSAND]),
    filter_var('172.20.0.1', FILTER_VALIDATE_IP, FILTER_FLAG_NO_PRIV_RANGE),
    filter_var('ab', FILTER_VALIDATE_REGEXP, ['options' => ['regexp' => '/^a/']]),
    filter_var(['a', ['b']], FILTER_CALLBACK, ['options' => 'strtoupper']),
    filter_var_array(['a' => '1', 'b' => 'x'], ['a' => FILTER_VALIDATE_INT, 'b' => ['flags' => FILTER_FORCE_ARRAY], 'c' => FILTER_DEFAULT]),
]), "\n";
try {
    filter_var('x', FILTER_VALIDATE_INT, FILTER_THROW_ON_FAILURE);
} catch (Exception $error) {
    echo $error::class, ': ', $error->getMessage(), "\n";
}

foreach (['md2', 'sha512/224', 'sha512/256', 'joaat', 'murmur3a', 'murmur3c', 'murmur3f', 'xxh32', 'xxh64', 'xxh3', 'xxh128'] as $name) {
    echo $name, ' ', hash($name, str_repeat('howdah', 50)), ' ', hash($name, 'a', options: ['seed' => 42]), "\n";
}
echo bin2hex(hash_hkdf('sha256', 'key', 40, 'info', 'salt')), "\n";
foreach (['ab', '_J9..rasm', '$1$salt$', '$2y$04$abcdefghijklmnopqrstuv', '$5$rounds=1000$salt$', '$6$salt$', '*0', '!'] as $salt) {
    echo crypt('secret', $salt), "\n";
}
$hash = password_hash('secret', PASSWORD_DEFAULT, ['cost' => 4]);
echo json_encode([password_verify('secret', $hash), password_verify('Secret', $hash), password_get_info($hash), password_needs_rehash($hash, null)]), "\n";

foreach (['UTF-16', 'UTF-16LE', 'UTF-32BE', 'Windows-1252'] as $encoding) {
    $text = mb_convert_encoding('a€😀', $encoding, 'UTF-8');
    echo bin2hex($text), ' ', mb_strlen($text, $encoding), ' ', mb_convert_encoding([$text], 'UTF-8', $encoding)[0], "\n";
}
$lines = ['k' => ["\xe9"]];
echo mb_convert_variables('UTF-8', 'latin1', $lines), $lines['k'][0], "\n";
$map = [0x80, 0x10ffff, 0, 0x1fffff];
echo mb_encode_numericentity('aé😀', $map), mb_decode_numericentity(' &#233;&#xE9 &#65;&#;', $map), "\n";
echo bin2hex(iconv('UTF-8', 'ISO-8859-1', 'é')), iconv('UTF-8', 'ASCII//IGNORE', 'aéb'), iconv_substr('añob', -3, 2), iconv_strpos('añob', 'o'), "\n";
$text = "e\u{301}👩\u{200d}💻ﬁ\r\n";
echo json_encode([
    Normalizer::normalize($text, Normalizer::NFKC), normalizer_is_normalized($text), grapheme_str_split($text),
    grapheme_substr($text, 1, -1), grapheme_strrpos($text, 'ﬁ'), grapheme_stripos('aÉ', 'é'),
    grapheme_extract($text, 4, GRAPHEME_EXTR_MAXBYTES, 0, $next), $next,
]), "\n";
echo bin2hex(hebrev("\xe0\xe1 (\xe2) abc, def.\n\xe3 12", 8)), "\n";
var_dump(@iconv_strlen("\xff"));
