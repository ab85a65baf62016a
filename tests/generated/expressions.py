"""Random PHP expressions and places. Most fit their use, so that a program runs on."""

import random
import re

# What each kind of variable is meant to hold.
VARIABLES = {
    "int": ["$i", "$j"],
    "float": ["$u"],
    "string": ["$s", "$t"],
    "array": ["$a", "$b"],
    "object": ["$o", "$p"],
    "any": ["$x", "$y"],
}

LEAVES = {
    "int": ["0", "1", "2", "-3", "7"],
    "float": ["0.5", "-2.0", "1e3"],
    "string": ["'k'", "'12'", "''", '"n$j"'],
    "array": ["[]", "[1, 2, 3]", "[0.5, 1.5]", "['k' => [1], 0 => [[2]]]"],
    "object": ["new Noisy()"],
    "any": ["null", "false"],
    "bool": ["true", "$i < $j", "$i % 2", "$x", "$a"],
    "key": ["0", "0", "1", "'k'", "'k'", "'1'", "abs((int) $i) % 3", "'k' . (int) $j % 2"],
}

# In a template, <kind> stands for an expression of that kind. No template lets a string double.
TEMPLATES = {
    "int": [
        "(<int> + <int>)", "(<int> - <int>)", "(<int> * <int> % 97)", "(<int> & <int>)",
        "intdiv(<int>, <int>)", "count(<array>)", "strlen(<string>)", "$i++", "--$j",
        "($j = <int>)", "(<object>)->count", "(<bool> ? <int> : <int>)", "(int) <string>",
        "(<int> <=> <int>)", "match (<int>) { 0, 1 => <int>, 2 => 5, default => <int> }",
    ],
    "float": [
        "(<float> + <int>)", "(<int> / <int>)", "(<float> * 0.5)", "(PHP_INT_MAX + <int>)",
        "(<bool> ? <int> : <float>)",
    ],
    "string": [
        "(<string> . <int>)", "substr(<string> . <string>, -9)", "(string) <object>",
        "('v' . <float>)", '"{$o->id}-$i"', "strtoupper(<string>)", "($t = <string>)",
        "(<string> ?: 'none')", "gettype(<any>)",
    ],
    "array": [
        "[<any>, <any>]", "[<key> => <any>]", "[[<any>], 'k' => <array>]", "[&$x, <any>]",
        "(<array> + <array>)", "[...array_slice(<array>, 0, 3), <any>]", "gather(<any>, <any>)",
        "(<object>)->items", "($b = <array>)", "same(<array>)", "array_values(<array>)",
        "array_reverse(<array>)", "array_map(fn($v) => [$v, <int>], <array>)", "[<string>, <int>]",
        "array_filter(<array>)", "(<bool> ? <array> : <array>)",
    ],
    "object": [
        "new Noisy(<any>)", "new Noisy(value: <any>)", "(clone <object>)", "(<object>)->chain()",
        "same(<object>)", "($p = <object>)", "(<bool> ? <object> : <object>)",
    ],
    "any": [
        "(<place> ?? <any>)", "(<place> ?? null)", "<place>", "((<array>)[<key>][<key>] ?? <any>)",
        "(<object>)->swap(<any>)", "$o->link?->value", "store(<place>, <any>)", "array_pop($a)",
        "array_shift($b)", "(<place> = <any>)", "(<place> ??= <any>)", "$shelf[<key>]", "$f(<any>)",
        "(<bool> ? fail(<any>) : <any>)", "(fn() => <any>)()", "(<any> |> same(...))", "<call>",
        "<call>", "@<place>",
    ],
    "bool": [
        "<int> < <int>", "<float> >= <int>", "<string> == <string>", "<object> === <object>",
        "isset(<place>)", "empty(<place>)", "(<bool> && <bool>)", "(<bool> || <bool>)", "!(<bool>)",
        "is_array(<any>)", "(<any>) instanceof Noisy",
    ],
    "key": ["<key>", "<key>", "<key>", "abs(<int>) % 3"],
}  # fmt: skip

PLACES = [
    "$x", "$y", "$a[<key>]", "$b[<key>]", "$a[<key>]", "$a['k'][<key>]", "$b[<key>][<key>]",
    "$a[0][<key>][<key>]", "$o->value", "$p->link", "$o->items[<key>]", "$p->items['k'][<key>]",
    "$o->chain()->link", "Noisy::$shared[<key>]", "$x[<key>]", "$GLOBALS['g'][<key>]",
]  # fmt: skip

VALUE_KINDS = ["int", "float", "string", "string", "array", "array", "object", "object", "any"]
MISFIT_RATE = 0.01
PLACEHOLDER = re.compile(r"<([a-z]+)>")


class Expressions:
    def __init__(self, source: random.Random) -> None:
        self.random = source
        # Only functions that are already written may be called, so nothing recurses.
        self.callable_functions: list[str] = []

    def fill(self, template: str, depth: int = 2) -> str:
        """Replaces each <kind> in the template."""
        return PLACEHOLDER.sub(lambda match: self.make(match[1], depth), template)

    def make(self, kind: str, depth: int) -> str:
        if kind == "place":
            return self.fill(self.random.choice(PLACES), 0)
        if kind == "call":
            name = self.random.choice(self.callable_functions or ["gather"])
            return self.fill(f"{name}(<array>, <any>, $y)", depth)
        if kind == "any" or (kind in VARIABLES and self.random.random() < MISFIT_RATE):
            kind = self.random.choice(VALUE_KINDS + ["any"] * 3)
        if depth > 0 and self.random.random() < 0.6:
            return self.fill(self.random.choice(TEMPLATES[kind]), depth - 1)
        variables = VARIABLES.get(kind)
        use_variable = variables is not None and self.random.random() < 0.6
        return self.random.choice(VARIABLES[kind] if use_variable else LEAVES[kind])
