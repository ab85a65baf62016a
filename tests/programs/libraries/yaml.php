<?php
// Debian's Symfony YAML component, parsing and dumping a long document.
error_reporting(E_ALL & ~E_DEPRECATED);
require '/usr/share/php/Symfony/Component/Yaml/autoload.php';

use Symfony\Component\Yaml\Exception\ParseException;
use Symfony\Component\Yaml\Yaml;

$text = "defaults: &defaults\n  retries: 3\n  ratio: 1.5e-2\n";
for ($i = 0; $i < 100; $i++) {
    $text .= <<<YAML
    service$i: # a comment
      <<: *defaults
      name: "Service \\u00e9 $i"
      quoted: 'it''s $i'
      ports: [80, 0x1F, { public: true, limit: ~ }]
      steps:
        - run: step $i
          script: |
            first line
            second line
        - >
          folded
          text

    YAML;
}

$parsed = Yaml::parse($text);
echo json_encode($parsed['service7']), "\n", md5(serialize($parsed)), "\n";
echo Yaml::dump($parsed['service7'], 3, 2, Yaml::DUMP_MULTI_LINE_LITERAL_BLOCK);
var_dump(Yaml::parse(Yaml::dump($parsed, 4)) === $parsed);

try {
    Yaml::parse("a: 1\n b: [2");
} catch (ParseException $error) {
    echo $error->getMessage(), "\n";
}
