#!/usr/bin/env php
<b><?= "é $a[0] $a[k] $b?->c {$d['e']} ${f}" ?>
</b><?PHP ECHO <<<TEXT
    one {$g->h(<<<'INNER'
      $raw
      INNER)}
      two
    TEXT; // ends here ?>
<?php __halt_compiler(); "data
