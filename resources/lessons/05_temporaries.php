<?php
class Link
{
    public function __construct(public string $name) {}
    public function __destruct() { echo $this->name; }

    public function next(): Link
    {
        return new Link('b');
    }
}

echo strtoupper((new Link('a'))->next()->name);
echo "\n";
