<?php
// A folder holds its files, and each file
// holds its folder, so no count reaches 0.
// Run it and look at the Leaks pane.

class Folder
{
    public array $files = [];
}

class File
{
    public ?Folder $folder = null;
}

function scan(): int
{
    $folder = new Folder();
    for ($i = 0; $i < 3; $i++) {
        $file = new File();
        $file->folder = $folder; // Delete me.
        $folder->files[] = $file;
    }
    return count($folder->files);
}

$total = 0;
for ($round = 0; $round < 10; $round++) {
    $total += scan();
}
echo "scanned $total files\n";
