<?php
// Press Run (F5). Click any expression
// to see its IR and its machine code.

class Ticket
{
    public function __construct(
        public string $name,
    ) {}

    public function __destruct()
    {
        echo "freed {$this->name}\n";
    }
}

$first = new Ticket('A');
$second = $first; // Count 2.
$first = null;    // Count 1: still alive.
echo "still here\n";
$second = null;   // Count 0: freed now.

$rows = [[1, 'one'], [2, 'two']];
foreach ($rows as $row) {
    echo $row[1] . "\n";
}
