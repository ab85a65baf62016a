<?php // A by-reference foreach over an array element writes into the parent array
$menu = ['soups' => ["leek$argc", "miso$argc"], 'sides' => [["rice$argc"]]];
$printed = $menu;
foreach ($menu['soups'] as &$dish) { $dish = ucfirst($dish); }
foreach ($menu['sides'][0] as &$dish) { $dish = strrev($dish); }
unset($dish);
echo json_encode($menu), "\n", json_encode($printed), "\n";
