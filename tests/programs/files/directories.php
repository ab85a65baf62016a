<?php
// Files and directories, inside a temporary directory of the program's own.
$root = tempnam(sys_get_temp_dir(), 'howdah');
unlink($root);
mkdir("$root/inner/deep", recursive: true);
chdir($root);

var_dump(file_put_contents('notes.txt', ["one\n", "\n", "two\r\n"]));
file_put_contents('notes.txt', 'three', FILE_APPEND | LOCK_EX);
echo json_encode([file('notes.txt'), file('notes.txt', FILE_IGNORE_NEW_LINES | FILE_SKIP_EMPTY_LINES)]), "\n";
echo file_get_contents('notes.txt', offset: 5, length: 3), ' ', filesize('notes.txt'), "\n";

copy('notes.txt', 'inner/copy.txt');
rename('notes.txt', 'moved.md');
symlink('moved.md', 'link');
touch('empty.txt', 86400);
chmod('empty.txt', 0600);
printf("%d %o %s %s\n", filemtime('empty.txt'), fileperms('empty.txt'), filetype('link'), readlink('link'));
echo json_encode([is_file('link'), is_link('link'), is_dir('inner'), file_exists('notes.txt')]), "\n";
echo json_encode([scandir('.'), glob('{*,*/*}.txt', GLOB_BRACE), glob('*', GLOB_ONLYDIR)]), "\n";
var_dump(realpath('inner/../link') === getcwd() . '/moved.md', fnmatch('*.m?', 'moved.md'));

$directory = opendir('inner');
for ($names = []; ($name = readdir($directory)) !== false;) {
    $names[] = $name;
}
closedir($directory);
sort($names);
echo implode(' ', $names), "\n";

var_dump(file_get_contents('missing'), fopen('moved.md', 'x'), fopen('moved.md', 'q'));
var_dump(fwrite(fopen('moved.md', 'r'), 'text'), filesize('missing'), rmdir('inner'), mkdir('inner'));

array_map('unlink', ['inner/copy.txt', 'moved.md', 'link', 'empty.txt']);
chdir('/');
var_dump(rmdir("$root/inner/deep") && rmdir("$root/inner") && rmdir($root));
