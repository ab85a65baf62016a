"""Seeded PHP programs that always end, and whose output shows every value and lifetime."""

import random
from dataclasses import dataclass, field, replace
from pathlib import Path

from expressions import Expressions

PRELUDE = Path(__file__).with_name("prelude.php").read_text()

SETUP = (
    "$i = 1; $j = 2; $u = 0.5; $s = 's' . $i; $t = 't'; $b = [[$s], 2]; $o = new Noisy(); "
    "$p = new Noisy($s); $shelf = new Shelf(); $f = same(...);"
)
CAPTURES = "$i, &$j, $u, $s, &$t, $a, &$b, $o, $p, &$y, $shelf"
REPORT = "echo show([$i, $j, $u, $s, $t]), show([$a, $b, $o, $p, $x, $y], 4), \"\\n\";"
HANDLER = "echo get_class($e), ': ', $e->getMessage(), ' at ', $e->getLine(), \"\\n\";"

SIMPLE_STATEMENTS = [
    "$i = <int>;", "$j += <int>;", "$u = <float>;", "$s = <string>;", "$t .= <int>;",
    "$s[1] = 'z';", "$a = <array>;", "$b = <array>;", "$o = <object>;", "$p = <object>;",
    "<place> = <any>;", "<place> = <any>;", "<place> = <any>;", "<place> = <array>;",
    "$a[] = <any>;", "$b[<key>][] = <any>;", "$o->items[] = <any>;", "$o->items()[<key>] = <any>;",
    "<place> .= <int>;", "<place> += <int>;", "$a[<key>]++;", "$o->count += <int>;",
    "<place> = &<place>;", "$x = &<place>;", "$c = &$b; $c[] = <string>;",
    "$j = &$p->count;", "$b = &$o->items();",
    "unset(<place>);", "unset($x); $x = <any>;", "unset($a); $a = <array>;", "<any>;", "<any>;",
    "[<place>, <place>] = [<any>, <any>];", "[$a, $b] = [$b, $a];",
    "[0 => $x, 'k' => [$y]] = <array>;",
    "[&$y] = $a;", "$shelf[<key>] = <any>;", "$shelf[] = <any>;", "$shelf[<key>] ??= <any>;",
    "unset($shelf[<key>]);", "array_push($a, <any>);", "array_unshift($b, <any>);",
    "echo show(<any>), \"\\n\";", "echo <string>, ' ', <float>, \"\\n\";", REPORT,
    "if (<bool>) throw new LogicException(<string>);",
]  # fmt: skip

YIELDS = ["yield <any>;", "$x = [<any>, yield <key> => <any>];", "yield from <array>;"]

LOOP_HEADS = [
    "for ($n{0} = 0; $n{0} < 3 && !spent(); $n{0}++) {{",
    "foreach (<array> as $k => $x) {{ if (spent()) break;",
    "foreach ($a as $k => &$y) {{ if (spent()) break;",
    "foreach ($o->items as &$x) {{ if (spent()) break;",
    "foreach ([[<any>, <int>], [<any>, <int>]] as [$x, $i]) {{ if (spent()) break;",
    "foreach (produce(<array>, <any>, $y) as $x) {{ if (spent()) break;",
]


@dataclass
class Statement:
    """Lines of code around bodies: parts[0], bodies[0], parts[1], and so on."""

    parts: list[str]
    bodies: list[list["Statement"]] = field(default_factory=list)


@dataclass(frozen=True)
class Position:
    depth: int = 0
    loops: int = 0
    may_return: bool = False
    may_yield: bool = False


class ProgramGenerator:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.expressions = Expressions(self.random)
        self.has_generator = False

    def program(self) -> list[Statement]:
        functions = [self.function("produce", Position(may_return=True, may_yield=True))]
        self.has_generator = True
        for name in ["first", "second"]:
            functions.append(self.function(name, Position(may_return=True)))
            self.expressions.callable_functions.append(name)
        main = [Statement([f"$g = []; $a = [1, 'k' => [2]]; $x = $y = null; {SETUP}"])]
        main += [self.guarded([self.statement(Position(1))]) for _ in range(6)]
        for name in self.expressions.callable_functions:
            main.append(self.guarded([self.line(f"echo show({name}(<array>, <any>, $y));")]))
        return [*functions, *main, Statement([REPORT])]

    def function(self, name: str, position: Position) -> Statement:
        array_type = self.random.choice(["", "array "])
        body = [Statement([SETUP])]
        for _ in range(4):
            statement = self.statement(replace(position, depth=1))
            body.append(self.guarded([statement]) if self.random.random() < 0.7 else statement)
        ending = "yield <any>;" if position.may_yield else "return <any>;"
        body += [Statement([REPORT]), self.line(ending)]
        return Statement([f"function {name}({array_type}$a, $x, &$y) {{", "}"], [body])

    def line(self, template: str) -> Statement:
        return Statement([self.expressions.fill(template)])

    def guarded(self, body: list[Statement]) -> Statement:
        forget = self.random.choice(["", " unset($e);"])
        return Statement(["try {", f"}} catch (Throwable $e) {{ {HANDLER}{forget} }}"], [body])

    def block(self, position: Position) -> list[Statement]:
        inner = replace(position, depth=position.depth + 1)
        return [self.statement(inner) for _ in range(self.random.randint(1, 3))]

    def compound(self, parts: list[str], positions: list[Position]) -> Statement:
        filled = [self.expressions.fill(part) for part in parts]
        return Statement(filled, [self.block(position) for position in positions])

    def statement(self, position: Position) -> Statement:
        if self.random.random() < 0.6 - 0.15 * position.depth:
            return self.nested(position)
        if self.random.random() < 0.2 and (transfers := self.transfers(position)):
            return self.line(self.random.choice(transfers))
        return self.line(self.random.choice(SIMPLE_STATEMENTS))

    def transfers(self, position: Position) -> list[str]:
        choices = []
        if position.loops > 0:
            levels = self.random.randint(1, position.loops)
            choices += [f"if (<bool>) break {levels};", f"if (<bool>) continue {levels};"]
        if position.may_return:
            choices.append("if (<bool>) return <any>;")
        if position.may_yield:
            choices += YIELDS
        return choices

    def nested(self, position: Position) -> Statement:
        looping = replace(position, loops=position.loops + 1)
        outside_loops = replace(position, loops=0)
        heads = LOOP_HEADS if self.has_generator else LOOP_HEADS[:-1]
        loop = self.random.choice(heads).format(position.depth)
        closure = f"$f = function ($x) use ({CAPTURES}) {{ $f = same(...); if (spent()) return;"
        in_closure = Position(position.depth, may_return=True)
        switch = ["switch (<int>) { case 0: case 1:", "case 2:", "break; default:", "}"]
        choices = [
            (["if (<bool>) {", "} else {", "}"], [position, position]),
            ([loop, "}"], [looping]),
            ([loop, "}"], [looping]),
            (["try {", "} finally {", "}"], [position, outside_loops]),
            (["try {", f"}} catch (Exception $e) {{ {HANDLER}", "}"], [position, position]),
            (switch, [outside_loops] * 3),
            ([closure, "return <any>; }; $x = $f(<any>);"], [in_closure]),
        ]
        return self.compound(*self.random.choice(choices))


def render_lines(statements: list[Statement], indentation: str = "") -> list[str]:
    lines = []
    for statement in statements:
        lines.append(indentation + statement.parts[0])
        for body, part in zip(statement.bodies, statement.parts[1:], strict=True):
            lines += render_lines(body, indentation + "    ")
            lines.append(indentation + part)
    return lines


def render(statements: list[Statement]) -> str:
    return PRELUDE + "\n".join(render_lines(statements)) + "\n"


def generate(seed: int) -> list[Statement]:
    return ProgramGenerator(seed).program()
