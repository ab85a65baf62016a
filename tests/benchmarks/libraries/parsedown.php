<?php
// Debian's Parsedown on a document of 4,000 sections, twice.
$argv[1] ??= 4000;
require __DIR__ . '/../../programs/libraries/parsedown.php';
