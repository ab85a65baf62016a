<?php // The key of an element assignment is evaluated before its value
class Reader {
    public function __construct(private array $tokens) {}
    public function next(): string { return array_shift($this->tokens); }
}
$reader = new Reader(explode(' ', "size $argc colour red shape oval"));
$options = [];
$options[$reader->next()] = $reader->next();
$options[$reader->next()] = $reader->next();
$options += [$reader->next() => $reader->next()];
echo json_encode($options), "\n";
