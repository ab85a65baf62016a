<?php
// The printf and scanf families.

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

table(
    'sprintf',
    ['%5d|%-5d|%05d|%+d|%-05d', 42, 42, -42, 0, 7],
    ['%u %x %X %o %b %c', -1, 255, 255, 8, 5, 65],
    ["%'*8s|%-8s|%.2s|%08s", 'abc', 'abc', 'abc', '-a'],
    ['%.2f %.0f %.0f %10.4f %-08.1f %F', 1.005, 0.5, 2.5, M_PI, -1.25, 1e20],
    ['%e %.0e %.2E %e', 12345.678, 15, 0.00012, 0],
    ['%g %g %G %.3g %.*h', 0.00001234, 1e6, 1e-10, 1234.5, -1, 0.1 + 0.2],
    ['%5f|%5f|%+f|%05g', INF, NAN, -INF, -0.0],
    ['%2$s %1$s %s %%', 'a', 'b'],
    ['%*d|%.*f', 4, 1, 1, 0.25],
    ['%.60f', 0.1],
    ['%s %s', 1], ['%0$s', 1], ['%z', 1], ['%', 1], ['%*d', 'a', 1], ["%'", 1],
);
table('vsprintf', ['%s-%s', ['k' => 1, 2]], ['%s %s', [1]]);
table(
    'sscanf',
    ['age: 25 name: Bob', 'age: %d name: %s'],
    ['0x1f 017 -5', '%i %i %u'],
    ['1.5e3x', '%f%c%n'],
    ['abc-123', '%[a-c]-%2d%*d'],
    ['a]b', '%[^]]'],
    ['12', '%d %d'], ['', '%d'], ['a b', '%2$s %1$s'], ['a', '%y'], ['a', '%[a'],
);
var_dump(sscanf('7 seven', '%d %s', $number, $word), $number, $word);
echo printf("%s\n", 'four'), "\n";
