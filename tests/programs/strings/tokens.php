<?php
// token_get_all and PhpToken.
$source = <<<'SOURCE'
<p><?= $a?->class ?>
<?php namespace A\B; use \C\D, namespace\E; /** doc */ #[F] // line ?> x <?php
enum G: int { public private(set) const H = 0x1F + 1_0.5e-3 + 9223372036854775808 + .5 + 0b1; }
function &f(&$a, A&B ...$b) { yield  from (int) $a <=> ( string )$b |> enum(...) ??= b'it\'s'; }
echo "a $b[0] $c[d] $e[-1] $f->g {$h["i"]} ${j} \$k", `ls $l`, <<<TEXT
  m $n
   TEXT2
  TEXT, <<<'RAW'
$o
RAW;
__halt_compiler(); rest $p
SOURCE;
foreach (token_get_all($source) as $token) {
    echo is_array($token) ? token_name($token[0]) . ":$token[2]" . json_encode($token[1]) : $token, ' ';
}
$tokens = PhpToken::tokenize('<?php echo "open $a');
var_dump($tokens[1], $tokens[1]->is([T_PRINT, 'echo']), $tokens[2]->isIgnorable(), $tokens[3]->getTokenName(), implode('|', $tokens));
