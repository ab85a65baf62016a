<?php
// An undefined key or value warns when the write reaches it, after the container's own messages.

set_error_handler(function (int $level, string $message) { echo "[$message] "; });

$writes = [
    function ($container) { $container[$key] = $value; },
    function ($container) { $container[] = $value; },
    function ($container) { $container[$key][$inner] = $value; },
    function ($container) { $container[$key] .= $value; },
    function ($container) { $container['a'][$key] += $value; },
    function ($container) { $container[$key]++; },
    function ($container) { $reference = &$container[$key]; },
    function ($container) { unset($container[$key]); },
    function ($container) { unset($container[$key][$inner]); },
    function ($container) { $container[0]->$name = $value; },
    function ($container) { $container->$name = $value; },
    function ($container) { $container->$name .= $value; },
    function ($container) { $container->list[$key] = $value; },
];
foreach ($writes as $number => $write) {
    foreach ([[], false, 1, 'text', new ArrayObject(['' => 1, 0 => new stdClass()])] as $container) {
        echo $number, ' ', get_debug_type($container), ': ';
        try {
            $write($container);
        } catch (Error $error) {
            echo $error->getMessage();
        }
        echo "\n";
    }
}

$missing[$key] .= $value;
echo "\n";
