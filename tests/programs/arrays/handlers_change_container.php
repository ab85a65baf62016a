<?php
// A diagnostic in the middle of a write runs a handler that frees, copies or grows the container.
function fresh(): array
{
    return ['rows' => [str_repeat('r', 3)], 'flag' => false, 'text' => str_repeat('t', 3)];
}

$handlers = [
    'free' => function () { $GLOBALS['data'] = null; },
    'copy' => function () { $GLOBALS['copy'] = $GLOBALS['data']['rows']; },
    'throw' => function () { throw new Exception('from the handler'); },
];
$writes = [
    'missing key' => function () { $GLOBALS['data']['rows']['new'] .= 'x'; },
    'float key' => function () { $GLOBALS['data']['rows'][1.5] = str_repeat('v', 2); },
    'false' => function () { $GLOBALS['data']['flag']['inner'][] = str_repeat('v', 2); },
];
foreach ($handlers as $handlerName => $handler) {
    foreach ($writes as $writeName => $write) {
        if ($handlerName === 'throw' && $writeName !== 'missing key') {
            continue;
        }
        $data = fresh();
        $copy = null;
        set_error_handler($handler);
        try {
            $write();
        } catch (Exception $exception) {
            echo $exception->getMessage(), ' ';
        }
        restore_error_handler();
        echo "$handlerName, $writeName: ", json_encode([$data, $copy]), "\n";
    }
}

class Witness
{
    public function __destruct()
    {
        echo 'the destructor sees ', json_encode($GLOBALS['data']), "\n";
        $GLOBALS['data'] = range(0, 20);
    }
}
$data = ['slot' => new Witness()];
$data['slot'] = 'new value';
$data = ['slot' => new Witness(), 'other' => 1];
unset($data['slot']);
echo count($data), "\n";
