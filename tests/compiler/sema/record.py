#!/usr/bin/env python3
"""Rewrites the expectations in this folder's case files with what real PHP 8.5 prints.

Usage: record.py PHP

A case is a paragraph: PHP code that follows `<?php `, then lines that begin with `#>`.
"""

import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

SETTINGS = ["-n", "-dfatal_error_backtraces=0", "-derror_reporting=-1", "-dhtml_errors=0"]


def run_php(php: str, arguments: list[str], program: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "case.php")
        path.write_text("<?php " + program)
        command = [php, *SETTINGS, *arguments, str(path)]
        output = subprocess.run(command, capture_output=True, text=True, check=False).stdout
        return output.replace(str(path), "case.php")


def diagnostics(php: str, code: str) -> list[str]:
    lines = run_php(php, ["-l"], code).splitlines()
    return [line for line in lines if re.search(r" in case\.php on line \d+$", line)]


def assertion_message(php: str, code: str) -> list[str]:
    program = f"try {{ assert(0 && {code}); }} catch (Error $e) {{ echo $e->getMessage(); }}"
    return run_php(php, ["-ddisplay_errors=0"], program).split("\n")


def record(path: Path, php: str, observe: Callable[[str, str], list[str]]) -> None:
    cases = []
    for case in path.read_text().strip().split("\n\n"):
        code = [line for line in case.split("\n") if not line.startswith("#>")]
        expected = [f"#> {line}".rstrip() for line in observe(php, "\n".join(code))]
        cases.append("\n".join(code + expected))
    path.write_text("\n\n".join(cases) + "\n")


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    folder = Path(__file__).parent
    for path in folder.glob("diagnostics/*.txt"):
        if path.stem != "howdah_only":
            record(path, sys.argv[1], diagnostics)
    record(folder / "assertions.txt", sys.argv[1], assertion_message)


if __name__ == "__main__":
    main()
