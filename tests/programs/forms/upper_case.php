<?PHP
// Keywords, casts, types, magic constants and the names of functions and classes have no case.
NAMESPACE Loud;

USE FUNCTION STRLEN AS length;

ENUM Level: INT { CASE High = 0X1F; }

FINAL CLASS Shout
{
    PUBLIC PRIVATE(SET) STRING $word = 'hey' { GET => STRTOUPPER($this->word); }
    PUBLIC STATIC FUNCTION Make(INT|NULL $unused = NULL): STATIC { RETURN NEW STATIC(); }
    FUNCTION __TOSTRING() { RETURN __class__ . SELF::CLASS . $this->word; }
}

ECHO (STRING) shout::MAKE(), LENGTH('abc'), MATCH (TRUE) { DEFAULT => 1E3 }, LEVEL::FROM(31)->name;
FOREACH (ARRAY(0B11, 0O7) AS $number):
    IF (ISSET($number) AND !EMPTY($number) XOR FALSE): PRINT $number; ENDIF;
ENDFOREACH;
TRY { THROW NEW \EXCEPTION(); } CATCH (\THROWABLE) { ECHO __line__; } FINALLY { ECHO "\n"; }
