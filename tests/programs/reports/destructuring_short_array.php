<?php // Destructuring past the end of an array warns and overwrites the target with null
$port = "stale$argc";
[$host, $port] = explode(':', "server$argc");
var_dump($host, $port);
['user' => $user, 'role' => $role] = ['user' => "u$argc"];
var_dump($user, $role);
