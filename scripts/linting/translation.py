"""Checks that the window's words go through tr()."""

import re
from pathlib import Path

FOLDERS = ("views/", "app/workbench/")

# Comments and characters are matched only so that a quotation mark inside one is passed over.
STRING = r'"(?:\\.|[^"\\\n])*"'
TOKEN = re.compile(
    rf"""//[^\n]*|/\*.*?\*/|'(?:\\.|[^'\\])'|R"\(.*?\)"|(?P<text>{STRING}(?:\s*{STRING})*)""",
    re.DOTALL,
)
# Besides tr(), the calls whose text is searched for, parsed or logged.
EXCUSED = re.compile(r"\b(tr|qFatal|rfind|importReport)\(\s*$|STDERR_FILENO,\s*$")
# A capitalized word at the start, or two words in a row. Markup and code have neither, as a rule.
WORDS = re.compile(r'^"&?[A-Z]&?[a-z]+\b|(?<![\w<$-])[A-Za-z]{2,} [a-z]{2,}\b(?![=(])')

EXCEPTIONS = {
    # Names that a program reads.
    "DejaVu Sans Mono",
    "Dock",
    "Fusion",
    "Passes",
    "Read",
    "parse and analyze",
    # A thread that has crashed may not call Qt.
    "Assertion failed: ",
}


def untranslated(source: str) -> list[tuple[int, str]]:
    """The line and the text of each literal that reads as words and is not given to tr()."""
    found = []
    for token in TOKEN.finditer(source):
        text = token["text"]
        if not text or not WORDS.search(text) or text.strip('"') in EXCEPTIONS:
            continue
        if not EXCUSED.search(source, max(0, token.start() - 100), token.start()):
            found.append((source.count("\n", 0, token.start()) + 1, text))
    return found


def check(root: Path, files: list[Path]) -> bool:
    passed = True
    for file in files:
        if str(file).startswith(FOLDERS):
            for line, text in untranslated((root / file).read_text(errors="replace")):
                print(f"{file}:{line}: error: {text} does not go through tr()")
                passed = False
    return passed
