#!/usr/bin/env python3
"""Drop each release from each program's IR in turn, and see whether triage names its value.

    tests/benchmarks/mutations.py tests/programs/ownership

A mutant counts when it loses a block. It is explained when the first finding blames the
instruction that produced the value, or one whose result reaches it through block parameters.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

RELEASE = re.compile(r"\s+release (%\d+)")
DEFINITION = re.compile(r"\s+(%\d+)[^=]* = .*!\{(\d+) ")
LABEL = re.compile(r"(\^[\w.]+)\((.*)\)")
EDGE = re.compile(r"(\^[\w.]+)\(([^)]*)\)")


def producers(lines: list[str], position: int, value: str) -> set[int]:
    """The ids of the instructions that may have produced a value of the function at a line."""
    start = max(at for at in range(position) if lines[at].startswith("function "))
    body = lines[start : lines.index("}", position)]
    defined = {found[1]: int(found[2]) for line in body if (found := DEFINITION.match(line))}
    parameters = {
        found[1]: re.findall(r"%\d+", found[2]) for line in body if (found := LABEL.match(line))
    }
    passed: dict[str, list[str]] = defaultdict(list)
    for line in body:
        for label, arguments in EDGE.findall(line) if line.startswith(" ") else []:
            for parameter, argument in zip(parameters.get(label, []), arguments.split(", ")):
                passed[parameter].append(argument)
    reached = [value]
    for each in reached:
        reached += [argument for argument in passed[each] if argument not in reached]
    return {defined[each] for each in reached if each in defined}


def judge(compiler: str, lines: list[str], position: int, value: str) -> bool | None:
    """Whether the mutant is explained; None if it loses nothing."""
    with tempfile.NamedTemporaryFile("w", suffix=".hir", errors="surrogateescape") as mutant:
        mutant.write("\n".join(lines[:position] + lines[position + 1 :]))
        mutant.flush()
        command = [compiler, "leaks", "--json", "--no-verify", mutant.name]
        report = subprocess.run(command, capture_output=True, check=False).stdout
    findings = json.loads(report)["findings"]
    if not any(finding["verdict"] == "lost" for finding in findings):
        return None
    return findings[0]["blame"][0]["instruction"] in producers(lines, position, value)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--compiler", default="build/bin/howdahc")
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()

    verdicts: list[bool | None] = []
    for program in sorted(options.folder.glob("*.php")):
        command = [options.compiler, "emit", "ir", "--after", "place-ownership", str(program)]
        text = subprocess.run(command, capture_output=True, check=True).stdout
        lines = text.decode(errors="surrogateescape").split("\n")
        matches = enumerate(map(RELEASE.match, lines))
        releases = [(position, found[1]) for position, found in matches if found]
        with ThreadPoolExecutor(options.jobs) as pool:
            runs = [pool.submit(judge, options.compiler, lines, *release) for release in releases]
        for (position, _), run in zip(releases, runs):
            verdicts.append(run.result())
            if run.result() is False:
                print(f"unexplained: {program.name}: {lines[position].strip()}")
    leaking = len(verdicts) - verdicts.count(None)
    explained = verdicts.count(True)
    print(f"{len(verdicts)} mutants, {leaking} lose a block, {explained} are explained")
    return 0 if explained >= 0.95 * leaking > 0 else 1


if __name__ == "__main__":
    sys.exit(main())
