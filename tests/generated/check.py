#!/usr/bin/env python3
"""Compiles and runs generated PHP programs.

Each must pass the verifier after every pass, lose no block, and print the same in every
configuration; with --php, the same as real PHP too.
"""

import argparse
import itertools
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from programs import Statement, generate, render

CONFIGURATIONS = {
    "plain": ["-O0", "--no-ir-opt"],
    "O0": ["-O0"],
    "O2": ["-O2"],
}
PHP_SETTINGS = ["-n", "-derror_reporting=-1", "-dhtml_errors=0", "-dfatal_error_backtraces=0"]
SECONDS_PER_RUN = 120

Run = subprocess.CompletedProcess[str]


@dataclass
class Failure:
    kind: str  # What must stay the same while the program shrinks.
    configuration: str
    detail: str


def run(command: list[str]) -> Run:
    try:
        return subprocess.run(
            command, capture_output=True, encoding="latin-1", timeout=SECONDS_PER_RUN, check=False
        )
    except subprocess.TimeoutExpired:
        return subprocess.CompletedProcess(command, -1, "", "timed out")


def first_difference(expected: str, actual: str) -> str:
    pairs = itertools.zip_longest(expected.split("\n"), actual.split("\n"))
    wanted, printed = next(pair for pair in pairs if pair[0] != pair[1])
    return f"expected: {wanted}\nprinted:  {printed}"


def judge(configuration: str, result: Run, reference: Run) -> Failure | None:
    heap = re.search(r"lost_blocks=(\d+)", result.stderr)
    if heap is None:
        return Failure("no heap report", configuration, (result.stderr or result.stdout)[-2000:])
    if result.stdout != reference.stdout:
        return Failure("output", configuration, first_difference(reference.stdout, result.stdout))
    if result.returncode != reference.returncode:
        return Failure("exit status", configuration, str(result.returncode))
    if heap[1] != "0":
        return Failure("lost blocks", configuration, result.stderr[:2000])
    return None


@dataclass
class Checker:
    howdahc: str
    php: str | None
    verifies_each_pass: bool

    def check(self, program: str, configurations: list[str]) -> Failure | None:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "generated.php")
            path.write_text(program)
            if self.verifies_each_pass:
                verified = run([self.howdahc, "check", str(path)])
                if verified.returncode != 0:
                    return Failure("check", configurations[0], verified.stderr[-2000:])
            reference = run([self.php, *PHP_SETTINGS, str(path)]) if self.php else None
            for name in configurations:
                flags = ["--heap-debug", "--no-cache", "-j1", *CONFIGURATIONS[name]]
                result = run([self.howdahc, "run", str(path), *flags])
                reference = reference or result
                if failure := judge(name, result, reference):
                    return failure
        return None


def shrink(statements: list[Statement], still_fails: Callable[[], bool]) -> None:
    """Drops or unwraps statements in place, last first, and undoes what ends the failure."""
    for index in reversed(range(len(statements))):
        statement = statements[index]
        replacements: list[list[Statement]] = [[], *statement.bodies]
        for replacement in replacements:
            statements[index : index + 1] = replacement
            if still_fails():
                if replacement:
                    shrink(statements, still_fails)
                    return
                break
            statements[index : index + len(replacement)] = [statement]
        else:
            for body in statement.bodies:
                shrink(body, still_fails)


def check_seed(seed: int, checker: Checker, options: argparse.Namespace) -> bool:
    statements = generate(seed)
    failure = checker.check(render(statements), options.configurations)
    if failure is None:
        return True
    kind = failure.kind
    needed = [failure.configuration]
    if not checker.php:
        needed.insert(0, options.configurations[0])

    def still_fails() -> bool:
        nonlocal failure
        again = checker.check(render(statements), needed)
        if again is None or again.kind != kind:
            return False
        failure = again
        return True

    if options.shrink:
        shrink(statements, still_fails)
    if options.keep:
        options.keep.mkdir(parents=True, exist_ok=True)
        (options.keep / f"seed_{seed}.php").write_text(render(statements))
    print(f"seed {seed}, {failure.configuration}: {kind}\n{failure.detail}\n", flush=True)
    return False


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--howdahc", default="build/bin/howdahc")
    parser.add_argument("--php", help="a PHP 8.5 to compare with")
    parser.add_argument("--first", type=int, default=1, help="the first seed")
    parser.add_argument("--count", type=int, default=10)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument(
        "--configurations", nargs="+", choices=CONFIGURATIONS, default=list(CONFIGURATIONS)
    )
    parser.add_argument(
        "--quick", action="store_true", help="verify only the final IR, not that of each pass"
    )
    parser.add_argument("--keep", type=Path, help="a folder for the programs that fail")
    parser.add_argument("--shrink", action="store_true", help="shrink the programs that fail")
    parser.add_argument("--print", action="store_true", help="only print the first program")
    return parser.parse_args()


def main() -> int:
    options = parse_arguments()
    if options.print:
        print(render(generate(options.first)), end="")
        return 0
    checker = Checker(options.howdahc, options.php, not options.quick)
    seeds = range(options.first, options.first + options.count)
    with ThreadPoolExecutor(options.jobs) as pool:
        passed = sum(pool.map(lambda seed: check_seed(seed, checker, options), seeds))
    print(f"{passed} of {options.count} programs passed")
    return 0 if passed == options.count else 1


if __name__ == "__main__":
    sys.exit(main())
