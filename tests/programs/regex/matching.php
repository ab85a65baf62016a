<?php
// Matching, splitting and replacing, with empty matches, named groups and errors.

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

foreach ([0, PREG_OFFSET_CAPTURE, PREG_UNMATCHED_AS_NULL] as $flags) {
    preg_match('/(?<first>a)(x)?(b)(y)?/', 'cab', $groups, $flags);
    preg_match_all('/(\d)(x)?/', '1x2', $byGroup, $flags);
    preg_match_all('/(\d)(x)?/', '1x2', $bySet, $flags | PREG_SET_ORDER);
    echo json_encode([$groups, $byGroup, $bySet]), "\n";
}
table('preg_match', ['{a{2}}i', 'AA'], ['abc', ''], ['/a', ''], ['/a/k', ''], ['', ''], ['/./u', "\xff"]);
echo preg_last_error_msg(), "\n";
table('preg_split', ['//', 'abc'], ['//u', 'éa', -1, PREG_SPLIT_NO_EMPTY], ['/(,)\s*/', 'a, b,c', 2, 6], ['/\d*/', 'a1b'], ['/,/', '']);
table('preg_replace', ['/(a)(b)?/', '${1}1\\\\$2\0\$1$9', 'ab a'], ['/\b/', '|', 'a b'], [['/a/', '/b/'], ['b'], ['k' => 'ab']], ['/a/', '', 'aaa', 2]);
table('preg_filter', ['/\d/', '#', ['a', '1']]);
table('preg_grep', ['/^\d+$/', ['a', 12, '3'], PREG_GREP_INVERT]);
table('preg_quote', ["a.b#c/\0", '/']);

$nest = function (array $match) use (&$nest): string {
    return '[' . preg_replace_callback('/\((.*)\)/', $nest, $match[1]) . ']';
};
echo preg_replace_callback('/\((.*)\)/', $nest, 'x(a(b(c)))y', count: $count), " $count\n";
$nest = null;
echo preg_replace_callback_array(['/a/' => fn() => 'b', '/b+/' => fn($match) => strlen($match[0])], 'abb'), "\n";
try {
    preg_replace_callback('/./', fn($match) => $match[0] === 'c' ? throw new Exception('stop') : 'long text', 'abc');
} catch (Exception $error) {
    echo $error->getMessage(), "\n";
}
