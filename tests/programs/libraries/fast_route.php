<?php
// Debian's FastRoute, with each of its dispatchers, on several hundred routes.
error_reporting(E_ALL & ~E_DEPRECATED);
require '/usr/share/php/FastRoute/autoload.php';

function addRoutes(FastRoute\RouteCollector $routes): void
{
    for ($i = 0; $i < 100; $i++) {
        $routes->addGroup("/area$i", function (FastRoute\RouteCollector $group) use ($i) {
            $group->get('', "index$i");
            $group->addRoute(['GET', 'PUT'], '/{id:\d+}[/{title}]', "item$i");
            $group->post('/{kind:new|old}/{name}', "create$i");
        });
    }
}

foreach (['GroupCountBased', 'GroupPosBased', 'CharCountBased', 'MarkBased'] as $kind) {
    $dispatcher = FastRoute\simpleDispatcher('addRoutes', [
        'dataGenerator' => "FastRoute\\DataGenerator\\$kind",
        'dispatcher' => "FastRoute\\Dispatcher\\$kind",
    ]);
    $results = [];
    for ($i = 0; $i < 2000; $i++) {
        $path = '/area' . $i % 105 . ['', "/$i", "/$i/title", '/new/x', '/no/such/page'][$i % 7 % 5];
        $results[] = $dispatcher->dispatch(['GET', 'PUT', 'POST'][$i % 3], $path);
    }
    echo $kind, ' ', md5(json_encode($results)), ' ', json_encode(array_slice($results, 0, 4)), "\n";
}

try {
    FastRoute\simpleDispatcher(fn($routes) => $routes->get('/{a}/{a}', 'twice'));
} catch (FastRoute\BadRouteException $error) {
    echo $error->getMessage(), "\n";
}
