<?php
// Each function is called so that the compiler guesses ints or lists, and then with everything else.
function show($label, $value) { echo $label, ': ', var_export($value, true), "\n"; }
function attempt(string $name, ...$arguments) {
    try {
        show($name, $name(...$arguments));
    } catch (Error $error) {
        echo $name, ': ', $error->getMessage(), "\n";
    }
}

function mix($a, $b) { return [$a + $b, $a - $b, $a * $b, $a / $b, $a % $b, $a << 1, $a ** 2, $a <=> $b, $a == $b, $a === $b]; }
mix(7, 2);
foreach ([[PHP_INT_MAX, 2], [PHP_INT_MIN, -1], [6, 3], [1, 0], [2.0, 4], ['8', '2'], [null, true], [[], 1]] as [$a, $b]) {
    attempt('mix', $a, $b);
}

function total($values, $count) {
    $sum = 0;
    for ($i = 0; $i < $count; $i++) {
        $sum += $values[$i] * 2;
    }
    return $sum;
}
total([1, 2, 3], 3);
$shared = 5;
foreach ([[1, 2.5, 3], [2 => 1, 0 => 2, 1 => 3], [1, 2], [1, PHP_INT_MAX, 1], '123', [1, &$shared, '4'], [1, 2, 'x']] as $values) {
    attempt('total', $values, 3);
}

function doubled($values, $count) {
    for ($i = 0; $i < $count; $i++) {
        $values[$i] = $values[$i] + $values[$i];
        $values[$i]++;
    }
    return implode(',', $values);
}
$original = range(1, 4);
show('doubled', doubled($original, 4));
show('original', implode(',', $original));
attempt('doubled', [1, &$shared, 1.5], 4);
show('shared', $shared);

function alike($a, $b) { return ($a === $b ? 'I' : '-') . ($a == 'word' ? 'W' : '-') . ($a ? 'T' : '-'); }
alike('a', 'b');
$long = str_repeat('word', 5);
foreach ([['word', 'word'], [$long, "$long"], [$long . 'a', $long . 'b'], ['', ''], ['0', 0], [0.0, -0.0], [null, null], [[1], [1]], [true, 1]] as [$a, $b]) {
    attempt('alike', $a, $b);
}

function letters($text, $count) {
    $digits = 0;
    for ($i = 0; $i < $count; $i++) {
        $digits += ctype_digit($text[$i]) ? 10 : (ctype_space($text[$i]) ? 1 : 0);
        $text[$i] = chr(ord($text[$i]) ^ 1);
    }
    return [$digits, $text];
}
$text = "a1 9\t" . $argc;
show('letters', letters($text, 6));
show('text', $text);
attempt('letters', ['1', ' ', 'x'], 3);
