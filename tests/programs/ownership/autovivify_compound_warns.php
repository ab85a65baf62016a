<?php // A compound nested write on a missing level warns for each missing key and still creates it
$totals = ['n' => $argc];
$before = $totals;
$totals["row$argc"]['text'] .= "first$argc";
$totals["row$argc"]['text'] .= "+again";
echo json_encode($totals), "\n", json_encode($before), "\n";
