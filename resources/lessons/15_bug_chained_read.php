<?php
function find(int $id): array
{
    return [["key-$id", "value-$id"], $id];
}

echo find(1)[0][1], "\n";
echo find(2)[0][1], "\n";
echo "done\n";
