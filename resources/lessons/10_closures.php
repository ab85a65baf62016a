<?php
function letters(string $word): Generator
{
    for ($i = 0; $i < strlen($word); $i++) {
        yield $word[$i];
    }
}

$text = str_repeat('ab', 2);
$shout = function () use ($text) {
    return strtoupper($text);
};
$double = fn(int $n) => 2 * $n;
$letters = letters($text);
echo $letters->current(), "\n"; // <- here

$letters = null;
echo $shout(), "\n";
