"""Installs the build into a scratch prefix, moves it, and uses what is there."""

import gzip
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path


class InstallationTest(unittest.TestCase):
    prefix: Path

    @classmethod
    def setUpClass(cls) -> None:
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        first = Path(scratch.name, "first")
        install = ["cmake", "--install", os.environ["HOWDAH_BINARY_DIR"], "--prefix", str(first)]
        subprocess.run(install, check=True, stdout=subprocess.DEVNULL)
        cls.prefix = first.rename(first.with_name("moved prefix"))

    def output_of(self, *command: str) -> str:
        environment = {**os.environ, "PATH": f"{self.prefix}/bin:{os.environ['PATH']}"}
        return subprocess.run(
            command, cwd=self.prefix, env=environment, capture_output=True, text=True
        ).stdout

    def completions(self, *words: str) -> list[str]:
        script = (
            'source share/bash-completion/completions/howdahc; COMP_WORDS=("$@"); '
            'COMP_CWORD=$(($# - 1)); _howdahc "$1" "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[@]}"'
        )
        return self.output_of("bash", "-c", script, "bash", "howdahc", *words).split()

    def test_compiles_runs_and_reports_leaks(self) -> None:
        program = "<?php\n$a = new stdClass;\n$a->self = $a;\necho 6 * 7;\n"
        (self.prefix / "cycle.php").write_text(program)
        self.assertEqual(self.output_of("howdahc", "run", "cycle.php"), "42")
        self.assertIn('"cycle"', self.output_of("howdahc", "leaks", "--json", "cycle.php"))

    def test_licences_name_every_file_that_programs_link(self) -> None:
        licences = (self.prefix / "share/doc/howdah/copyright").read_text()
        linked = {file.name for file in self.prefix.glob("lib/howdah/*.[ao]")}
        unnamed = {name for name in linked if name not in licences}
        self.assertEqual(unnamed, {"libhowdah_runtime.a"})

    def test_completes_commands_options_and_passes(self) -> None:
        self.assertEqual(self.completions("r"), ["run", "reduce"])
        self.assertEqual(self.completions("leaks", "--js"), ["--json"])
        self.assertEqual(self.completions("emit", "ir", "--after", "pla"), ["place-ownership"])

    def test_manual_page_names_every_command_and_option(self) -> None:
        page = gzip.decompress((self.prefix / "share/man/man1/howdahc.1.gz").read_bytes())
        documented = set(re.findall(r"[\w-]+", page.decode().replace("\\-", "-")))
        commands = self.completions("")
        options = {option for command in commands for option in self.completions(command, "--")}
        self.assertIn("--heap-debug", options)
        self.assertEqual({*commands, *options} - documented, set())


if __name__ == "__main__":
    unittest.main()
