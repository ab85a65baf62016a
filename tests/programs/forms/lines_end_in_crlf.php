<?php
// comment ?> out
<?php # another
/* a
b */ /** doc
*/
$v = 'x';
echo __LINE__, ' ', json_encode(<<<A
    one $v
      two

    three {$v}
    A), __LINE__, json_encode(<<<'B'
  raw

  B . 'a
b' . "c
$v
"), __LINE__;
echo json_encode(<<<C
C), json_encode(<<<C

C), json_encode(<<<C
	$v\
	
	C);
?>
after
<?= __LINE__ ?>

<?php
function f() {
  throw new Exception(<<<X
  m
  X);
}
echo $undefined, "
{$nothing}", <<<Z
a
$missing
Z;
try { f(); } catch (Exception $e) { echo $e->getLine(), ' ', $e->getTrace()[0]['line']; }
$g = (function () { yield
from [1]; echo __LINE__; })(); foreach ($g as $_);
echo file_get_contents(__FILE__, offset: __COMPILER_HALT_OFFSET__);
__halt_compiler() ?>
data
