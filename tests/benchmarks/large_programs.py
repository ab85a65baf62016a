"""Writes PHP programs of any length, in the shapes that are hardest on a compiler."""
from collections.abc import Callable
from typing import NamedTuple


class Shape(NamedTuple):
    """A program is its opening, `part(n)` for each n until it is long enough, and its closing."""

    part: Callable[[int], str]
    opening: str = "function work($seed) {\n$sum = $seed; $text = ''; $list = [];\n"
    closing: str = "return $sum . ' ' . strlen($text) . ' ' . count($list);\n}\necho work($argc);\n"

    def program(self, lines: int) -> str:
        count = lines // self.part(1).count("\n")
        parts = "".join(self.part(n) for n in range(1, count + 1))
        return f"<?php\n{self.opening}{parts}{self.closing}"


def function(n: int) -> str:
    return f"""function step{n}(array $rows, $seed) {{
    $sum = $seed;
    foreach ($rows as $key => $row) {{
        if ($row % 3 == {n % 3}) {{
            $sum += strlen($key . '-{n}');
        }}
    }}
    return $sum % 1009;
}}
$sum = step{n}($rows, $sum);
"""


def straight(n: int) -> str:
    return f"$sum = ($sum * 31 + {n}) % 1009;\n$text .= $sum . ',';\n"


def variable(n: int) -> str:
    return f"$v{n} = 'v' . $sum;\n$sum += strlen($v{n // 2 + 1});\n"


def branch(n: int) -> str:
    return f"if ($sum % 7 == {n % 7}) {{\n$sum += {n};\n}} else {{\n$text .= 'x';\n}}\n"


def loop(n: int) -> str:
    return (f"for ($i = 0; $i < 3; $i++) {{\n$sum = ($sum + $i * {n}) % 1009;\n"
            "$list[$i] = $sum;\n}\n")


def attempt(n: int) -> str:
    return (f"try {{\n$sum += intdiv({n}, $sum % 5);\n}} catch (DivisionByZeroError $error) {{\n"
            "$sum++;\n} finally {\n$text .= 'f';\n}\n")


def case(n: int) -> str:
    return f"case {n}:\n$text .= $sum . '{n}';\n$sum += {n};\nbreak;\n"


def mixture(n: int) -> str:
    return variable(n) + branch(n) + loop(n) + straight(n)


START, END = Shape(straight).opening, Shape(straight).closing

SHAPES = {
    "functions": Shape(function, "$sum = $argc; $rows = range(1, 9);\n", "echo $sum;\n"),
    "straight": Shape(straight),
    "variables": Shape(variable),
    "branches": Shape(branch),
    "loops": Shape(loop),
    "one_loop": Shape(branch, START + "for ($round = 0; $round < 3; $round++) {\n", "}\n" + END),
    "try_blocks": Shape(attempt),
    "switch": Shape(case, START + "switch ($seed + 40) {\n", "}\n" + END),
    "top_level": Shape(mixture, "$sum = $argc; $text = ''; $list = [];\n", "echo $sum;\n"),
    "constants": Shape(lambda n: f"'key{n}' => [{n}, 'value{n}'],\n", START + "$list = [\n",
                       "];\n" + END),
    "array": Shape(lambda n: f"'key{n}' => $sum . '{n}',\n", START + "$list = [\n", "];\n" + END),
    "concatenation": Shape(lambda n: f". '{n}'\n" if n % 2 else ". $sum\n",
                           START + "$text = $text\n", ";\n" + END),
}
