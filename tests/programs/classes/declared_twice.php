<?php
// The second declaration fails where it stands, not before the script starts.

echo (new Twice())->first, "\n";
class Twice { public $first = 'the first is linked early'; }
echo "between\n";
class Twice {}
echo "after\n";
