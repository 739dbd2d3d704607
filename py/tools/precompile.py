"""Run by vendor.js inside Pyodide, so that the bytecode suits the browser's Python.

Pyodide ships its library as source and compiles what it needs at every start. This leaves only
the modules that the page uses in python_stdlib.zip, compiled, and keeps the whole library in
a second file for students' code.
"""

import ast
import marshal
import sys
from contextlib import suppress
from importlib import import_module
from importlib.util import MAGIC_NUMBER, cache_from_source, source_hash
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

PROJECT, PYSCRIPT = Path("/mnt/project"), Path("/tmp/embedded")
RUNTIME, VENDOR = Path("/mnt/runtime"), Path("/mnt/vendor")
IMPORTED_LATE = ["encodings.cp437", "encodings.ascii", "_colorize", "_strptime", "pkgutil"]
UNCHECKED, CHECKED_AGAINST_SOURCE = 0b01, 0b11


def bytecode(source: bytes, name: str, flags: int) -> bytes:
    # The standard library is smaller without its docstrings. Pyodide reads its own.
    lean = not name.startswith(("pyodide", "_pyodide", "pyscript", "mazetrace"))
    code = compile(source, name, "exec", dont_inherit=True, optimize=2 * lean)
    return MAGIC_NUMBER + flags.to_bytes(4, "little") + source_hash(source) + marshal.dumps(code)


def import_what_they_import(files: list[Path]) -> None:
    names = set(IMPORTED_LATE)
    for file in files:
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                names.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                names.add(node.module)
    for name in names:
        if name.partition(".")[0] in {*sys.stdlib_module_names, "pyodide"}:
            with suppress(ImportError):  # PyScript also names MicroPython's modules
                import_module(name)


def split_library() -> None:
    library = RUNTIME / "python_stdlib.zip"
    whole = library.rename(RUNTIME / "python_stdlib_whole.zip")
    files = (getattr(module, "__file__", None) or "" for module in list(sys.modules.values()))
    loaded = {file.partition(".zip/")[2] for file in files}
    with ZipFile(whole) as source, ZipFile(library, "w", ZIP_DEFLATED) as core:
        for entry in source.infolist():
            if entry.filename in loaded:
                compiled = bytecode(source.read(entry), entry.filename, UNCHECKED)
                entry.filename += "c"
                core.writestr(entry, compiled, ZIP_DEFLATED, 9)


def compile_project(files: list[Path]) -> None:
    """The source goes too, so that a build can tell which files have been edited since."""
    with ZipFile(VENDOR / "bytecode.zip", "w") as archive:
        for file in files:
            name = file.relative_to(PROJECT).as_posix()
            archive.writestr(name + "c", bytecode(file.read_bytes(), name, UNCHECKED))
            archive.write(file, name)


def compile_pyscript() -> None:
    """PyScript writes its package as source at every start. This is the cache to go beside it."""
    with ZipFile(VENDOR / "pyscript-cache.zip", "w", ZIP_DEFLATED) as archive:
        for file in sorted(PYSCRIPT.glob("pyscript/*.py")):
            name = file.relative_to(PYSCRIPT).as_posix()
            compiled = bytecode(file.read_bytes(), name, CHECKED_AGAINST_SOURCE)
            archive.writestr(cache_from_source(name), compiled)


ours = sorted(file for file in PROJECT.glob("mazetrace/**/*.py") if "cli" not in file.parts)
import_what_they_import([*ours, PROJECT / "worker.py", *PYSCRIPT.glob("pyscript/*.py")])
split_library()
compile_project(ours)
compile_pyscript()
