<?php // Each caught exception is freed once nothing holds it
class Retry extends Exception {
    public static int $live = 0;
    public function __construct(string $why) { parent::__construct($why); self::$live++; }
    public function __destruct() { self::$live--; }
}
function attempt(int $n): void { throw new Retry("attempt $n"); }
for ($n = 0; $n < 40; $n++) {
    try { attempt($n); } catch (Retry $last) {}
}
echo Retry::$live, ' ', $last->getMessage(), "\n";
unset($last);
for ($n = 0; $n < 40; $n++) {
    try { attempt($n); } catch (Retry) {}
}
echo Retry::$live, "\n";
