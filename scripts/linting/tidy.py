"""Runs clang-tidy over a folder's files at once, and remembers the batches that were clean.

Most of clang-tidy's time goes into system headers, so a batch costs little more than one file.
"""

import functools
import hashlib
import json
import os
import re
import shlex
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

TOOL = "clang-tidy-19"
QUOTED_INCLUDE = re.compile(rb'^\s*#\s*include\s*"([^"]+)"', re.MULTILINE)
PRECOMPILED_HEADER = re.compile(r"-Xclang -include(-pch)? -Xclang (\"[^\"]*\"|\S+)")
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "howdah" / "lint"


@dataclass(frozen=True)
class Batch:
    root: Path
    flags: tuple[str, ...]
    files: tuple[Path, ...]


def analysis_flags(command: str) -> tuple[str, ...]:
    """A compile command without its files, precompiled header and warnings."""
    words = iter(shlex.split(PRECOMPILED_HEADER.sub("", command))[1:])
    flags = ["-w"]
    for word in words:
        if word in ("-o", "-c", "-MF", "-MT"):
            next(words)
        elif not word.startswith(("-W", "-MD")):
            flags.append(word)
    return tuple(flags)


def make_batches(root: Path, commands: dict[Path, str], files: list[Path]) -> list[Batch]:
    groups: dict[tuple[Path, tuple[str, ...]], list[Path]] = {}
    for file in files:
        groups.setdefault((file.parent, analysis_flags(commands[file])), []).append(file)
    batches = [Batch(root, flags, tuple(group)) for (_, flags), group in groups.items()]
    return sorted(batches, key=lambda batch: -len(batch.files))


def included_files(batch: Batch) -> set[Path]:
    """The batch's files and every file of the project that they include."""
    found = set(batch.files)
    pending = list(found)
    while pending:
        file = pending.pop()
        for name in QUOTED_INCLUDE.findall(file.read_bytes()):
            for header in (file.parent / name.decode(), batch.root / name.decode()):
                if header.is_file() and header.resolve() not in found:
                    found.add(header.resolve())
                    pending.append(header.resolve())
    return found


@functools.cache
def tool_version() -> bytes:
    return subprocess.run([TOOL, "--version"], check=True, stdout=subprocess.PIPE).stdout


def clean_marker(batch: Batch) -> Path:
    """A file that exists once a batch of exactly this content has passed."""
    description = repr((batch.flags, batch.files)).replace(str(batch.root), "")
    digest = hashlib.sha256(tool_version() + description.encode())
    for file in [batch.root / ".clang-tidy", *sorted(included_files(batch))]:
        digest.update(hashlib.sha256(file.read_bytes()).digest())
    return CACHE / digest.hexdigest()


def run_tool(batch: Batch) -> str:
    """The findings; empty if there are none."""
    with tempfile.NamedTemporaryFile("w", suffix=".cpp") as source:
        source.writelines(f'#include "{file}"\n' for file in batch.files)
        source.flush()
        configuration = f"--config-file={batch.root / '.clang-tidy'}"
        command = [TOOL, "--quiet", configuration, source.name, "--", *batch.flags]
        result = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if result.returncode == 0:
        return ""
    return result.stdout or result.stderr or f"{TOOL} ended with status {result.returncode}\n"


def findings_of(batch: Batch) -> str:
    marker = clean_marker(batch)
    if marker.exists():
        return ""
    findings = run_tool(batch)
    if "[clang-diagnostic-error]" in findings and len(batch.files) > 1:
        # Files that compile apart can clash when joined, as with two file-local names alike.
        errors = [line for line in findings.splitlines() if "[clang-diagnostic-error]" in line]
        # A count of errors may come first; an error in a file starts with its path.
        error = next((line for line in errors if line.startswith("/")), errors[0])
        print(f"lint: splitting a batch, which is slower, because of {error}", flush=True)
        middle = len(batch.files) // 2
        halves = (batch.files[:middle], batch.files[middle:])
        findings = "".join(findings_of(replace(batch, files=half)) for half in halves)
    if not findings:
        CACHE.mkdir(parents=True, exist_ok=True)
        marker.touch()
    return findings


def check(root: Path, build: Path, files: list[Path], jobs: int | None) -> bool:
    database = build / "compile_commands.json"
    if not database.exists():
        print(f"lint: {database} is missing; run ./dev build first")
        return False
    entries = json.loads(database.read_text())
    commands = {Path(entry["file"]).resolve(): entry["command"] for entry in entries}

    unbuilt = [file for file in files if file not in commands]
    for file in unbuilt:
        print(f"{file}: error: no target in {build} compiles this file")

    passed = not unbuilt
    batches = make_batches(root, commands, [file for file in files if file in commands])
    with ThreadPoolExecutor(jobs or len(os.sched_getaffinity(0))) as pool:
        for findings in pool.map(findings_of, batches):
            print(findings, end="", flush=True)
            passed = passed and not findings
    return passed
