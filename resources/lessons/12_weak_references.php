<?php
class Node
{
    public ?Node $down = null;
    public ?object $up = null;
}

$parent = new Node();
$parent->down = new Node();
$watcher = WeakReference::create($parent);
$parent->down->up = $watcher; // <- here

$parent = null;
var_dump($watcher->get());
