<?php
class Person
{
    public ?Person $friend = null;
}

function introduce(): void
{
    $ann = new Person();
    $bob = new Person();
    $ann->friend = $bob;
    $bob->friend = $ann;
}

introduce();
echo gc_collect_cycles(), "\n";
introduce();
