"""Checks that includes point one way: app, views, compiler, runtime/abi."""

import re
from pathlib import Path

INCLUDE = re.compile(r'\s*#\s*include\s*(["<])([^">]+)[">]')
LLVM = re.compile(r"(llvm|llvm-c|lld)/")
QT = re.compile(r"Q[A-Z]|Qt|Qsci/|q\w+\.h$")
QT_WIDGETS = re.compile(r"Qsci/|QtWidgets")

# The project's folders that each folder may include. The first matching row applies.
ALLOWED_FOLDERS = {
    "runtime/abi/": ("runtime/abi/",),
    "runtime/": ("runtime/",),
    "compiler/": ("compiler/", "runtime/abi/"),
    "views/models/": ("views/models/", "compiler/", "runtime/abi/"),
    "views/": ("views/", "compiler/", "runtime/abi/"),
    "app/": ("app/", "views/", "compiler/", "runtime/abi/"),
}


def is_widget_header(header: str) -> bool:
    installed = Path("/usr/include").glob(f"*/qt6/QtWidgets/{header}")
    return bool(QT_WIDGETS.match(header)) or any(installed)


def objection(file: str, header: str, is_quoted: bool) -> str | None:
    """Why the file may not include the header, if it may not."""
    layer = next((folder for folder in ALLOWED_FOLDERS if file.startswith(folder)), None)
    if layer is None:
        return None
    if LLVM.match(header):
        return None if file.startswith("compiler/backend/") else "only compiler/backend uses LLVM"
    if QT.match(header) and not header.endswith(".moc"):
        if layer.startswith(("compiler/", "runtime/")):
            return "the compiler and the runtime use no Qt"
        if layer == "views/models/" and is_widget_header(header):
            return "models use no Qt Widgets"
        return None
    is_ours = is_quoted or header.startswith((*ALLOWED_FOLDERS, "tests/"))
    if is_ours and not header.startswith(ALLOWED_FOLDERS[layer]):
        return f"{layer} includes only from {', '.join(ALLOWED_FOLDERS[layer])}"
    return None


def check(root: Path, files: list[Path]) -> bool:
    passed = True
    for file in files:
        lines = (root / file).read_text(errors="replace").splitlines()
        for number, line in enumerate(lines, start=1):
            include = INCLUDE.match(line)
            if include and (reason := objection(str(file), include[2], include[1] == '"')):
                print(f"{file}:{number}: error: cannot include {include[2]}: {reason}")
                passed = False
    return passed
