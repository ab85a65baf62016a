<?php
// The diagnostics that Deprecated and NoDiscard ask for.

set_error_handler(function (int $level, string $message): bool {
    echo $level, " ", $message, "\n";
    return true;
});

#[Deprecated("use fresh()", since: "2.1")]
function stale(): void {}

#[NoDiscard("it may have failed")]
function save(): bool
{
    return false;
}

class Palette
{
    const ADVICE = "pick another";

    #[Deprecated(self::ADVICE)]
    const MAUVE = 7;

    #[Deprecated]
    public static function mix(): void {}
}

stale();
save();
(void) save();
$saved = save();
Palette::mix();
echo Palette::MAUVE + Palette::MAUVE, "\n";

$palette = new Palette;
$palette->extra = strlen(null) + (fn(int $whole) => $whole)(1.5);
