#!/usr/bin/env python3
"""Gathers the declarations made with builtin.h's macros into the tables that C++ reads.

Usage: gather_builtins.py RUNTIME_FOLDER OUTPUT_FOLDER [FAMILY...]

A family is a folder whose classes get a table of their own; see runtime/abi/class_families.h.
"""

import json
import re
import sys
from dataclasses import dataclass, field
from pathlib import Path

ARGUMENT = r'R"\((?:.*?)\)"|"(?:[^"\\]|\\.)*"|\w+|,'
USE = re.compile(rf"^HOWDAH_([A-Z_]+)\(((?:\s*(?>{ARGUMENT}))*)\s*\)", re.MULTILINE | re.DOTALL)
CLASS_NAME = re.compile(r"\b(?:class|interface|trait|enum) ([\w\\]+)")


class DeclarationError(Exception):
    """A mistake in the use of a macro."""


@dataclass
class Method:
    name: str
    signature: str
    entry: str | None


@dataclass
class Class:
    name: str
    text: str
    set_up: str | None
    folder: str


@dataclass
class Constant:
    value: str | None
    deprecation: str | None = None


@dataclass
class Builtins:
    functions: dict[str, str] = field(default_factory=dict)
    classes: dict[str, Class] = field(default_factory=dict)
    methods: dict[str, dict[str, Method]] = field(default_factory=dict)
    constants: dict[str, Constant] = field(default_factory=dict)
    method_aliases: list[list[str]] = field(default_factory=list)


def split_arguments(text: str) -> list[str]:
    """Gives each argument as an identifier or as the contents of its joined string literals."""
    arguments = [""]
    for token in re.findall(ARGUMENT, text, re.DOTALL):
        if token == ",":
            arguments.append("")
        elif token.startswith('R"'):
            arguments[-1] += re.sub(r"\n\s*", " ", token[3:-2])
        elif token.startswith('"'):
            arguments[-1] += token[1:-1].encode().decode("unicode_escape")
        else:
            arguments[-1] += token
    return arguments


def require_new(name: str, known: object) -> None:
    if isinstance(known, dict) and name in known:
        raise DeclarationError(f"{name} is declared twice")


def add_function(builtins: Builtins, name: str, signature: str) -> None:
    require_new(name, builtins.functions)
    if name != name.lower():
        raise DeclarationError(f"the function name {name} must be in lower case")
    builtins.functions[name] = signature


def add_class(
    builtins: Builtins, identifier: str, text: str, set_up: str | None, folder: str
) -> None:
    require_new(identifier, builtins.classes)
    name = CLASS_NAME.search(text)
    if not name:
        raise DeclarationError(f"the text of {identifier} declares no class")
    builtins.classes[identifier] = Class(name[1], text, set_up, folder)


def add_method(builtins: Builtins, owner: str, method: Method) -> None:
    methods = builtins.methods.setdefault(owner, {})
    require_new(method.name, methods)
    methods[method.name] = method


def add_constant(builtins: Builtins, name: str, constant: Constant) -> None:
    require_new(name, builtins.constants)
    builtins.constants[name] = constant


def add_use(builtins: Builtins, macro: str, arguments: list[str], folder: str) -> None:
    match macro, arguments:
        case "FUNCTION", [name, signature]:
            add_function(builtins, name, signature)
        case "ALIAS", [name, original] if original in builtins.functions:
            add_function(builtins, name, builtins.functions[original])
        case "CLASS", [name, text]:
            add_class(builtins, name, text, None, folder)
        case "NATIVE_CLASS", [name, text]:
            add_class(builtins, name, text, f"hw_set_up_{name}", folder)
        case "METHOD", [owner, name, signature]:
            add_method(builtins, owner, Method(name, signature, f"hw_method_{owner}_{name}"))
        case "ABSTRACT_METHOD", [owner, name, signature]:
            add_method(builtins, owner, Method(name, f"abstract {signature}", None))
        case "METHOD_ALIAS", [_, _, _, _]:
            builtins.method_aliases.append(arguments)
        case "CONSTANT", [name, value]:
            add_constant(builtins, name, Constant(value))
        case "DEPRECATED_CONSTANT", [name, value, deprecation]:
            add_constant(builtins, name, Constant(value, deprecation))
        case "RUNTIME_CONSTANT", [name]:
            add_constant(builtins, name, Constant(None))
        case _:
            raise DeclarationError(f"HOWDAH_{macro} does not take the arguments {arguments}")


def resolve_methods(builtins: Builtins) -> None:
    for owner, name, original_owner, original_name in builtins.method_aliases:
        original = builtins.methods.get(original_owner, {}).get(original_name)
        if not original:
            raise DeclarationError(f"{original_owner}::{original_name} is not declared")
        add_method(builtins, owner, Method(name, original.signature, original.entry))
    for owner in builtins.methods.keys() - builtins.classes.keys():
        raise DeclarationError(f"{owner} has methods but is not declared")


def gather(folder: Path) -> Builtins:
    builtins = Builtins()
    for path in sorted(folder.rglob("*.cpp")):
        source = path.read_text(encoding="utf-8")
        for use in USE.finditer(source):
            try:
                add_use(builtins, use[1], split_arguments(use[2]), path.parent.name)
            except DeclarationError as error:
                line = source.count("\n", 0, use.start()) + 1
                raise DeclarationError(f"{path}:{line}: {error}") from error
    resolve_methods(builtins)
    return builtins


def literal(text: str | None) -> str:
    return "nullptr" if text is None else json.dumps(text).replace("??", "?\\?")


def table(symbol: str, entry_type: str, rows: list[str]) -> list[str]:
    return [
        f"static {entry_type} {symbol}_rows[] = {{",
        *(f"    {row}," for row in rows),
        "    {}};",
        f"extern const BuiltinTable<{entry_type}> {symbol} = {{{symbol}_rows, {len(rows)}}};",
    ]


def runtime_source(lines: list[str]) -> list[str]:
    opening = ['#include "runtime/abi/builtin_record.h"', "using namespace howdah::abi;"]
    return [*opening, 'extern "C" {', *lines, "}"]


def function_table(builtins: Builtins) -> list[str]:
    names = sorted(builtins.functions)
    lines = [f"extern BuiltinFunction hw_builtin_{name};" for name in names]
    rows = [f"&hw_builtin_{name}" for name in names]
    return runtime_source(lines + table("hw_builtins_by_name", "BuiltinFunction* const", rows))


def sorted_classes(builtins: Builtins) -> list[tuple[str, Class]]:
    return sorted(builtins.classes.items(), key=lambda item: item[1].name.lower())


def class_table(builtins: Builtins, symbol: str, folders: set[str]) -> list[str]:
    lines: list[str] = []
    rows: list[str] = []
    for identifier, declared in sorted_classes(builtins):
        if declared.folder not in folders:
            continue
        methods = list(builtins.methods.get(identifier, {}).values())
        lines += [f"Value {method.entry}(Frame*);" for method in methods if method.entry]
        if declared.set_up:
            lines.append(f"void {declared.set_up}(Class&);")
        lines.append(f"static BuiltinFunction methods_{identifier}[] = {{")
        for method in methods:
            entry = method.entry or "nullptr"
            lines.append(f"    {{{literal(method.name)}, {literal(method.signature)}, {entry}}},")
        lines.append("    {}};")
        text = f"{literal(declared.name)}, {literal(declared.text)}"
        set_up = declared.set_up or "nullptr"
        rows.append(f"{{{text}, {set_up}, methods_{identifier}, {len(methods)}}}")
    return runtime_source(lines + table(symbol, "const BuiltinClass", rows))


def family_table(families: list[str]) -> list[str]:
    family_type = "const BuiltinTable<const BuiltinClass>"
    lines = [f"extern {family_type} hw_classes_of_{family};" for family in families]
    rows = [f"&hw_classes_of_{family}" for family in families]
    return runtime_source(lines + table("hw_class_families", f"{family_type}* const", rows))


def constant_table(builtins: Builtins) -> list[str]:
    lines: list[str] = []
    rows: list[str] = []
    for name, constant in sorted(builtins.constants.items()):
        compute = "nullptr"
        if constant.value is None:
            compute = f"hw_compute_{name}"
            lines.append(f"Value {compute}();")
        deprecation = literal(constant.deprecation)
        rows.append(f"{{{literal(name)}, {literal(constant.value)}, {compute}, {deprecation}}}")
    return runtime_source(lines + table("hw_constants_by_name", "const BuiltinConstant", rows))


def compiler_table(builtins: Builtins, families: list[str]) -> list[str]:
    """The texts alone, for runtime/abi/builtin_texts.h."""
    methods = [
        (method.name, method.signature)
        for owner in builtins.methods.values()
        for method in owner.values()
    ]
    groups = {
        "Function": sorted(builtins.functions.items()),
        "Class": [(declared.name, declared.text) for _, declared in sorted_classes(builtins)],
        "Family": [
            (declared.name, declared.folder)
            for _, declared in sorted_classes(builtins)
            if declared.folder in families
        ],
        "Method": sorted(methods, key=lambda method: method[0].lower()),
        "Constant": [
            (name, "undefined" if constant.deprecation or not constant.value else constant.value)
            for name, constant in sorted(builtins.constants.items())
        ],
    }
    lines = ['#include "runtime/abi/builtin_texts.h"', "namespace howdah::abi {"]
    for group, rows in groups.items():
        lines.append(f"std::span<const BuiltinText> builtin{group}Texts() {{")
        lines.append("    static constexpr BuiltinText rows[] = {")
        lines += [f"        {{{literal(name)}, {literal(text)}}}," for name, text in rows]
        lines += ["        {}};", f"    return {{rows, {len(rows)}}};", "}"]
    return [*lines, "}"]


def write_if_changed(path: Path, lines: list[str]) -> None:
    text = "\n".join(["// Generated by gather_builtins.py.", *lines, ""])
    if not path.exists() or path.read_text(encoding="utf-8") != text:
        path.write_text(text, encoding="utf-8")


def main() -> None:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    try:
        builtins = gather(Path(sys.argv[1]))
    except DeclarationError as error:
        sys.exit(f"error: {error}")
    output = Path(sys.argv[2])
    output.mkdir(parents=True, exist_ok=True)
    write_if_changed(output / "builtin_functions.cpp", function_table(builtins))
    families = sys.argv[3:]
    other_folders = {declared.folder for declared in builtins.classes.values()} - set(families)
    core_classes = class_table(builtins, "hw_classes_by_name", other_folders)
    write_if_changed(output / "builtin_classes.cpp", core_classes)
    write_if_changed(output / "class_families.cpp", family_table(families))
    for family in families:
        classes = class_table(builtins, f"hw_classes_of_{family}", {family})
        write_if_changed(output / f"{family}_classes.cpp", classes)
    write_if_changed(output / "builtin_constants.cpp", constant_table(builtins))
    write_if_changed(output / "builtin_texts.cpp", compiler_table(builtins, families))


if __name__ == "__main__":
    main()
