#!/usr/bin/env python3
"""Checks that the compatibility page ends with the builtins that howdahc has."""

import argparse
import subprocess
import sys
import textwrap
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGE = ROOT / "docs/compatibility.md"
HEADINGS = {"function": "### Functions", "class": "### Classes and interfaces"}


def listing(howdahc: str) -> str:
    printed = subprocess.run([howdahc, "builtins"], capture_output=True, check=True, text=True)
    rows = [line.split() for line in printed.stdout.splitlines()]
    sections = []
    for kind, heading in HEADINGS.items():
        names = " ".join(f"`{row[1]}`" for row in rows if row[0] == kind)
        sections.append(f"{heading}\n\n{textwrap.fill(names, 100)}\n")
    return "\n".join(sections)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--howdahc", default=str(ROOT / "build/bin/howdahc"))
    parser.add_argument("--update", action="store_true", help="rewrite the list")
    options = parser.parse_args()
    page = PAGE.read_text(encoding="utf-8")
    wanted = page.partition(HEADINGS["function"])[0] + listing(options.howdahc)
    if options.update:
        PAGE.write_text(wanted, encoding="utf-8")
    elif page != wanted:
        print(f"{PAGE.name} is out of date: run tests/docs/builtin_list.py --update")
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
