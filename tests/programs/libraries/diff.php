<?php
// Debian's PHPUnit diff library on two versions of a long text.
error_reporting(E_ALL & ~E_DEPRECATED);
require '/usr/share/php/SebastianBergmann/Diff/autoload.php';

use SebastianBergmann\Diff\{Differ, MemoryEfficientLongestCommonSubsequenceCalculator, Parser};
use SebastianBergmann\Diff\Output\{StrictUnifiedDiffOutputBuilder, UnifiedDiffOutputBuilder};

$before = $after = '';
for ($i = 0; $i < 400; $i++) {
    $line = "line $i holds " . $i * $i % 97 . "\n";
    $before .= $i % 41 === 7 ? '' : $line;
    $after .= $i % 53 === 3 ? strtoupper($line) : $line;
}

$differ = new Differ(new UnifiedDiffOutputBuilder());
echo $differ->diff("a\nb\nc\n", "a\nB\nc\nd\n");
echo md5($differ->diff($before, $after)), "\n";
echo md5($differ->diff($before, $after, new MemoryEfficientLongestCommonSubsequenceCalculator())), "\n";

$strict = new Differ(new StrictUnifiedDiffOutputBuilder(['fromFile' => 'a.txt', 'toFile' => 'b.txt']));
foreach ((new Parser())->parse($strict->diff($before, $after)) as $diff) {
    foreach ($diff->getChunks() as $chunk) {
        echo $chunk->getStart(), ':', count($chunk->getLines()), ' ';
    }
}
echo "\n";
