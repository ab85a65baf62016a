<?php // The variable of a by-reference foreach still aliases the last element in a later loop
$names = ["ash$argc", "elm$argc", "oak$argc"];
foreach ($names as &$name) { $name = strtoupper($name); }
foreach ($names as $name) { echo $name, ' '; }
echo json_encode($names), "\n";
unset($name);
$name = "free$argc";
echo json_encode($names), "\n";
