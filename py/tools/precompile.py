"""Run by vendor.js inside Pyodide, so that the bytecode suits the browser's Python.

Pyodide ships its library as source and compiles what it needs at every start. The page starts
instead on python_core.bin: only the modules that it uses, compiled.
"""

import ast
import gzip
import marshal
import sys
from contextlib import suppress
from importlib import import_module
from importlib.util import MAGIC_NUMBER, cache_from_source, source_hash
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

PROJECT, PYSCRIPT = Path("/mnt/project"), Path("/tmp/embedded")
RUNTIME, VENDOR = Path("/mnt/runtime"), Path("/mnt/vendor")
IMPORTED_LATE = ["encodings.cp437", "encodings.ascii", "_colorize", "_strptime", "pkgutil"]
UNCHECKED, CHECKED_AGAINST_SOURCE = 0b01, 0b11


def bytecode(source: bytes, name: str, flags: int) -> bytes:
    # Code is smaller without its docstrings. Pyodide reads its own.
    lean = not name.startswith(("pyodide", "_pyodide", "pyscript"))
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


def compile_library() -> None:
    """Gzipped as a whole, because the browser inflates far faster than Python in it does."""
    files = (getattr(module, "__file__", None) or "" for module in list(sys.modules.values()))
    loaded = sorted({file.partition(".zip/")[2] for file in files} - {""})
    data = BytesIO()
    with ZipFile(RUNTIME / "python_stdlib.zip") as source, ZipFile(data, "w") as core:
        for name in loaded:
            core.writestr(ZipInfo(name + "c"), bytecode(source.read(name), name, UNCHECKED))
    (RUNTIME / "python_core.bin").write_bytes(gzip.compress(data.getvalue(), mtime=0))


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
            archive.writestr(ZipInfo(cache_from_source(name)), compiled, ZIP_DEFLATED)


ours = sorted(file for file in PROJECT.glob("mazetrace/**/*.py") if "cli" not in file.parts)
import_what_they_import([*ours, PROJECT / "worker.py", *PYSCRIPT.glob("pyscript/*.py")])
compile_library()
compile_project(ours)
compile_pyscript()
