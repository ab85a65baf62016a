#!/usr/bin/env python3
"""Writes the tables of unicode/tables.h from the data in Python's standard library.

Usage: generate_text_tables.py OUTPUT_FILE
"""

import html.entities
import sys
import unicodedata
from collections.abc import Callable
from itertools import groupby
from pathlib import Path

# No later plane has letters with case, and the next two are wide throughout.
CHARACTERS = [chr(code) for code in range(0x20000)]

CHARSETS = {
    "iso-8859-1 iso8859-1": "latin_1",
    "iso-8859-15 iso8859-15": "iso8859_15",
    "iso-8859-5 iso8859-5": "iso8859_5",
    "windows-1252 cp1252 1252": "cp1252",
    "windows-1251 cp1251 win-1251": "cp1251",
    "cp866 866 ibm866": "cp866",
    "koi8-r koi8-ru koi8r": "koi8_r",
    "macroman": "mac_roman",
}

# Of a character's HTML 5 names PHP writes the shortest, unless one is listed here.
PREFERRED_NAMES = """
Because CapitalDifferentialD Cedilla CenterDot CircleDot CirclePlus CircleTimes Congruent
ContourIntegral Coproduct DiacriticalAcute DiacriticalDoubleAcute DiacriticalTilde DifferentialD
DoubleContourIntegral DoubleDot DoubleLeftArrow DoubleLongRightArrow DoubleRightTee DoubleUpArrow
DownArrowUpArrow DownTee DownTeeArrow Downarrow Exists Fouriertrf GreaterTilde HilbertSpace
HorizontalLine HumpEqual Ifr ImaginaryI Implies Integral InvisibleTimes LeftArrowBar
LeftDoubleBracket LeftFloor LeftTeeArrow LeftTriangleEqual LessTilde LongLeftRightArrow
LongRightArrow LowerRightArrow Mellintrf MinusPlus NotCongruent NotEqual NotGreaterFullEqual
NotGreaterGreater NotGreaterLess NotLess NotLessEqual NotPrecedesEqual NotPrecedesSlantEqual
NotRightTriangleEqual NotSquareSubsetEqual NotSquareSupersetEqual NotSubsetEqual NotSucceeds
NotSucceedsEqual NotSucceedsSlantEqual NotSupersetEqual NotTilde Omega OpenCurlyDoubleQuote
OpenCurlyQuote OverBracket PrecedesSlantEqual ReverseElement ReverseUpEquilibrium Rfr
RightAngleBracket RightArrowBar RightCeiling RightDoubleBracket RightDownVector RightFloor
RightTriangleEqual RightUpVector Square SquareSubsetEqual SquareSupersetEqual SubsetEqual
SucceedsEqual SucceedsTilde Supset ThinSpace TildeFullEqual TripleDot UnionPlus UpDownArrow
UpTeeArrow Updownarrow UpperRightArrow Verbar amp angle approx backepsilon backprime backsimeq
between bigcap bigcirc bigcup bigoplus bigotimes bigsqcup bigtriangledown bigtriangleup biguplus
bkarow blacktriangle blacktriangledown blacktriangleleft blacktriangleright boxminus boxplus circeq
coloneq complexes copy curlyeqprec curlyvee curlywedge curvearrowleft dbkarow ddotseq diamond
diamondsuit divide doteqdot doublebarwedge downdownarrows drbkarow eqcolon esdot expectation
exponentiale fallingdotseq forall geqq gg gneqq gt gtrdot gtreqless gvertneqq hArr hellip hyphen
iiiint imagline inodot isinv lagran langle lbrace lbrack leftharpoondown leftharpoonup
leftrightharpoons leq lessdot lesseqgtr lesseqqgtr lessgtr ll llcorner lneqq longleftarrow
looparrowright lozenge lt lvertneqq maltese nLeftarrow nabla napprox naturals ngeq ngtr nleftarrow
nleftrightarrow notniva nparallel nshortmid nsupset nsupseteqq ntriangleright nwarrow orderof perp
pitchfork planck plusmn prec precapprox preceq precnapprox precneqq precnsim precsim primes quot
rationals realine reg rightleftarrows rightleftharpoons risingdotseq rsh seswar shortparallel
sigmav simeq spadesuit sqsupset squarf srarr ssetmn straightepsilon straightphi subsetneq
subsetneqq succ succapprox succcurlyeq succnapprox sum supseteqq supsetneq thetasym trade triangle
triangledown triangleq twoheadrightarrow ulcorner upsih upuparrows urcorner varkappa varsupsetneqq
vartriangleleft xvee xwedge
""".split()


def codes(text: str) -> str:
    return "{" + ", ".join(str(ord(character)) for character in text) + "}"


def table(row_type: str, function: str, rows: list[str]) -> str:
    return (
        f"std::span<const {row_type}> {function}() {{\n"
        f"    static constexpr {row_type} rows[] = {{\n"
        + "".join(f"        {{{row}}},\n" for row in rows)
        + "    };\n    return rows;\n}\n"
    )


def entity_tables(version: int, entities: dict[str, str]) -> str:
    def preference(name: str) -> tuple[str, bool, int, str]:
        return entities[name], name not in PREFERRED_NAMES, len(name), name

    def rows(names: list[str]) -> list[str]:
        return [f'{codes(entities[name])}, {{"{name}"}}' for name in names]

    groups = groupby(sorted(entities, key=preference), key=entities.get)
    written = [next(names) for _, names in groups]
    by_name = table("Entity", f"html{version}EntitiesByName", rows(sorted(entities)))
    return by_name + table("Entity", f"html{version}EntitiesByCode", rows(written))


def case_table(function: str, change: Callable[[str], str]) -> str:
    changed = [character for character in CHARACTERS if change(character) != character]
    rows = [f"{ord(character)}, {codes(change(character))}" for character in changed]
    return table("CaseMapping", function, rows)


def range_table(function: str, belongs: Callable[[str], bool]) -> str:
    runs = [list(run) for inside, run in groupby(CHARACTERS, key=belongs) if inside]
    return table("CodeRange", function, [f"{ord(run[0])}, {ord(run[-1])}" for run in runs])


def is_wide(character: str) -> bool:
    is_assigned = unicodedata.category(character) != "Cn"
    return is_assigned and unicodedata.east_asian_width(character) in ("W", "F")


def is_cased(character: str) -> bool:
    return character.islower() or character.istitle()


def is_case_ignorable(character: str) -> bool:
    is_mark = unicodedata.category(character) in ("Mn", "Me", "Cf", "Lm", "Sk")
    return is_mark or character in "'.:\u00b7\u2018\u2019\u2024\u2027"


def charset_table() -> str:
    upper_half = bytes(range(128, 256))
    rows = [
        f'{{" {names} "}}, {codes(upper_half.decode(codec, "replace"))}'
        for names, codec in CHARSETS.items()
    ]
    return table("Charset", "singleByteCharsets", rows)


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    html4 = {name: chr(code) for name, code in html.entities.name2codepoint.items()}
    html5 = {name[:-1]: text for name, text in html.entities.html5.items() if name.endswith(";")}
    parts = [
        "// Generated by generate_text_tables.py.\n",
        '#include "runtime/library/unicode/tables.h"\n',
        "namespace howdah::runtime {\n",
        entity_tables(4, html4),
        entity_tables(5, html5),
        case_table("upperCaseMappings", str.upper),
        case_table("lowerCaseMappings", str.lower),
        case_table("titleCaseMappings", str.title),
        case_table("foldedCaseMappings", str.casefold),
        range_table("wideCharacters", is_wide),
        range_table("casedCharacters", is_cased),
        range_table("caseIgnorableCharacters", is_case_ignorable),
        charset_table(),
        "}\n",
    ]
    Path(sys.argv[1]).write_text("".join(parts), encoding="utf-8")


if __name__ == "__main__":
    main()
