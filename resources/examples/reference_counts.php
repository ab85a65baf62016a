<?php
// Press Run (F5), then click any expression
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
$second = $first;   // One object, count 2.
$first = null;      // Count 1: it lives on.
echo "still here\n";
$second = null;     // Count 0: freed now.

$rows = [[1, 'one'], [2, 'two']];
foreach ($rows as $row) {
    echo $row[0] . ' is ' . $row[1] . "\n";
}
