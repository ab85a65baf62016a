<?php // An element that is a live reference stays shared in array copies and stops being shared once it is the only holder
$a = ["x$argc", "y$argc"];
$ref = &$a[0];
$b = $a;
$b[0] = "shared$argc";
$b[1] = "private$argc";
echo json_encode([$a, $b, $ref]), "\n";
unset($ref, $b);
$c = $a;
$c[0] = "separate$argc";
echo json_encode([$a, $c]), "\n";
