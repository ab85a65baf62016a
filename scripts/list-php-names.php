<?php
// Prints compiler/sema/php_names.inc: the functions and classes of PHP's bundled extensions.
// Run it with PHP 8.5: php -n scripts/list-php-names.php > compiler/sema/php_names.inc

/** @param list<string> $names */
function printNames(string $variable, array $names): void
{
    $names = array_unique(array_map(strtolower(...), $names));
    sort($names, SORT_STRING);
    echo "constexpr std::string_view $variable = R\"(\n", wordwrap(implode(' ', $names), 100), "\n)\";\n";
}

echo "// Made by scripts/list-php-names.php; do not edit.\n";
printNames('phpFunctionNames', get_defined_functions()['internal']);
printNames('phpClassNames', [...get_declared_classes(), ...get_declared_interfaces()]);
