<?php
// Stream contexts, data URLs, Directory, GlobIterator and the subclasses that SplFileInfo makes.
$context = stream_context_create(['http' => ['method' => 'POST']]);
stream_context_set_option($context, 'http', 'header', str_repeat('x', 2));
echo get_resource_type($context), json_encode(stream_context_get_params($context)), "\n";
echo file_get_contents('data://text/plain;base64,SG93ZGFo', context: $context), file_get_contents('data:,a%20b'), "\n";

$folder = sys_get_temp_dir() . '/howdah-' . bin2hex(random_bytes(6));
mkdir($folder);
foreach (['a.txt' => "1 one\n2 two\n", 'b.txt' => '', 'c.csv' => ''] as $name => $text) {
    file_put_contents("$folder/$name", $text);
}

class Info extends SplFileInfo {}
class Shouting extends SplFileObject
{
    public function getCurrentLine(): string { return strtoupper($this->fgets()); }
}
$matches = new GlobIterator("$folder/*.txt", FilesystemIterator::KEY_AS_FILENAME);
$matches->setInfoClass(Info::class);
foreach ($matches as $name => $info) {
    $info->setFileClass(Shouting::class);
    echo count($matches), " $name ", $info::class, ' ', $info->openFile()::class, json_encode(new Shouting($info)->current()), "\n";
}
echo json_encode(new SplFileObject("$folder/a.txt")->fscanf('%d %s')), "\n";

$file = fopen("$folder/a.txt", 'r');
[$read, $none] = [['file' => $file], null];
echo stream_select($read, $none, $none, 0), key($read), stream_set_chunk_size($file, 4), fgets($file);

$directory = dir($folder);
while (($name = $directory->read()) !== false) {
    is_file("$folder/$name") && unlink("$folder/$name");
}
$directory->close();
var_dump(rmdir($folder));
