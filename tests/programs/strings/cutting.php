<?php
// Slicing, searching, splitting and replacing at their edges.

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

table('substr', ['abcdef', -2], ['abc', 3], ['abc', 9], ['abcdef', 1, -9], ['abc', PHP_INT_MIN, PHP_INT_MAX]);
table('strrpos', ['abcabc', 'bc', -2], ['abcabc', 'bc', -3], ['abc', '', -1], ['abc', 'a', 1], ['abc', 'a', 4]);
table('stripos', ['xAbab', 'aB'], ['abc', '', 3], ['abc', 'c', -4]);
table('strrchr', ['a/b/c', '/x'], ['a/b', '/', true], ['abc', '']);
table('substr_count', ['aaaa', 'aa'], ['abab', 'ab', 1], ['abab', 'ab', 0, -1], ['a', ''], ['ab', 'a', 1, 2]);
table('substr_compare', ['abcde', 'BC', 1, 2, true], ['abcde', 'bd', 1], ['abc', 'c', -9], ['a', 'a', 2], ['a', 'a', 0, -1]);
table('strspn', ['42 apples', '1234'], ['abc', 'bc', -2, 1]);
table('strcspn', ["ab\0c", ''], ['hello', 'l', 3]);
table('strnatcmp', ['img12', 'img10'], ['img2', 'img10'], ['0001', '01'], ['1.002', '1.01'], ['a 1', 'a  1'], ['a ', 'a']);
table('explode', [',', 'a,b,,c'], [',', 'a,b,c', 2], [',', 'a,b,c', -1], [',', '', -1], ['ab', 'aabb', 0], ['', 'a']);
table('implode', [', ', [1, 2.5, true, null, 'x']], [['a', 'b']], ['x'], [['a'], ['b']]);
table('str_split', ['abcde', 2], [''], ['a', 0]);
table('chunk_split', ['abcde', 2, '|'], ['', 3, '-']);
table('wordwrap', ['The quick brown fox', 10], ['A very looooooong word', 6, "\n", true], ["ab\ncd ef gh", 5, '<>'], ['a', 0, '|', true]);
table('str_pad', ['x', 6, 'ab', STR_PAD_BOTH], ['x', -1], ['x', 3, ''], ['x', 3, ' ', 7]);
table('str_repeat', ['abc', 5], ['', 9], ['a', -1]);
table('trim', [" \t\0a b\n"], ['abcxcba', 'a..c'], ['z.a', 'z..a']);
table('ucwords', ['hello big-wide world'], ['a-b c', '-']);
table('strtoupper', ["the quick brown fox \xe9 jumps over the lazy dog"]);
table('str_replace', [['a', 'b'], ['b', 'c'], 'ab'], [['a', 'b'], ['x'], ['k' => 'ab', 7]], ['', 'x', 'a'], ['a', [], 'a']);
table('str_ireplace', ['AB', '-', 'abAbx']);
table('strtr', ['hi all', 'ai', 'eo!'], ['hi hill', ['hi' => 'ho', 'hill' => 1, '' => 'x']], ['a12', [12 => 'n']], ['a', 'b']);
table('substr_replace', ['abcdef', 'X', -2, 1], ['abc', 'X', 9], [['ab', 'cd'], ['X'], [1], 1], ['a', 'X', [0]]);
table('str_word_count', ["-it's a fri3nd-", 2], ['a1 b2', 1, '0..9'], ['a b']);
table('count_chars', ['abca', 1], ['abca', 3]);
table('str_increment', ['Zz'], ['a9'], ['a-']);
table('str_decrement', ['Aa'], ['10'], ['a']);
table('levenshtein', ['kitten', 'sitting'], ['ab', 'bcd', 2, 3, 4]);
table('similar_text', ['World', 'Word'], ['PHP IS GREAT', 'WITH MYSQL']);
table('soundex', ['Ashcraft'], ['Tymczak'], ['Pfister'], ['']);
table('metaphone', ['Thompson'], ['Knight'], ['Which way?'], ['laughter'], ['science judge'], ['Xavier', 2], ['dumb nation']);
table('version_compare', ['1.0rc1', '1.0'], ['1.10', '1.9'], ['1.0', '1.0.0'], ['1-pl1', '1.1'], ['8.5', '8.4', 'ge'], ['1', '1', '~']);
table('pathinfo', ['/a/b.tar.gz'], ['.hidden'], ['a/'], ['a', PATHINFO_EXTENSION]);
table('dirname', ['/a/b/c', 2], ['//a'], ['a'], ['']);
table('ctype_digit', ['123'], [''], [53], [256], [1.0]);
for ($word = strtok('  one, two;;three', ' ,;'); $word !== false; $word = strtok(' ,;')) {
    echo "<$word>";
}
