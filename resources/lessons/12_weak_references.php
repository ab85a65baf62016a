<?php
class Node
{
    public ?Node $down = null;
    public ?object $up = null;
}

$parent = new Node();
$parent->down = new Node();
$parent->down->up = WeakReference::create($parent); // <- here

$watcher = $parent->down->up;
$parent = null;
var_dump($watcher->get());
