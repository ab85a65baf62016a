<?php
// Names and paths may hold any byte above ASCII.
namespace Größe;

class Ünï
{
    public $名前 = 'é';
    public function 関数($é) { throw new \Exception("$é $this->名前"); }
}

var_dump($ü = new Ünï(), basename(__FILE__));
$ü->関数(é: '日本語');
