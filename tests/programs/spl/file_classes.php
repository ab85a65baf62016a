<?php
// SplFileInfo, the directory iterators and SplFileObject, in a temporary directory.
$root = tempnam(sys_get_temp_dir(), 'howdah');
unlink($root);
mkdir("$root/tree/inner", recursive: true);
chdir($root);
file_put_contents('tree/table.tar.csv', "a,b\n\n\"two\nlines\",c\r\nlast\n");
touch('tree/inner/leaf');

foreach (['tree/table.tar.csv', 'tree/inner/', 'missing', '/tmp'] as $path) {
    $info = new SplFileInfo($path);
    echo json_encode([$info->getPath(), $info->getFilename(), $info->getExtension(),
        $info->getBasename('.csv'), $info->isDir(), "$info", (string) $info->getPathInfo()]), "\n";
}

$seen = [];
foreach (new DirectoryIterator('tree/') as $entry) {
    $seen[] = $entry->getPathname() . ($entry->isDot() ? ' (dot)' : " ($entry)");
}
$directories = new RecursiveDirectoryIterator('tree', FilesystemIterator::SKIP_DOTS);
$walk = new RecursiveIteratorIterator($directories, RecursiveIteratorIterator::CHILD_FIRST);
foreach ($walk as $path => $info) {
    $seen[] = "$path {$walk->getSubPathname()} {$info->getType()}";
}
sort($seen);
echo implode("\n", $seen), "\n";

$file = new SplFileObject('tree/table.tar.csv');
$file->setCsvControl(',', '"', '');
for ($flags = 0; $flags < 16; $flags++) {
    $file->setFlags($flags);
    echo $flags, ' ', json_encode(iterator_to_array($file));
    $file->seek(2);
    echo ' ', json_encode([$file->key(), $file->current()]), "\n";
}

$temporary = new SplTempFileObject();
$temporary->fwrite("first\n");
$temporary->fputcsv(['x y', 2], escape: '');
$temporary->rewind();
echo json_encode([$temporary->fgets(), $temporary->fgetcsv(escape: ''), $temporary->ftell()]), "\n";

foreach ([fn() => new SplFileObject('missing'), fn() => new SplFileObject('tree'),
    fn() => new FilesystemIterator('missing'), fn() => (new SplFileInfo('missing'))->getSize()] as $action) {
    try {
        $action();
    } catch (Exception $exception) {
        echo get_class($exception), ': ', $exception->getMessage(), "\n";
    }
}

foreach ($walk as $path => $info) {
    $info->isDir() ? rmdir($path) : unlink($path);
}
var_dump(rmdir('tree'), chdir('/'), rmdir($root));
