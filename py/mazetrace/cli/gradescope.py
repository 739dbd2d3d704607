"""This module writes Gradescope's results.json, and the zip that its autograder is built from."""

from collections.abc import Iterator
from importlib.metadata import version
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from mazetrace.classroom.grading.feedback import failed_maze
from mazetrace.classroom.grading.grade import Row
from mazetrace.classroom.grading.summary import finding_of

from .course_flag import CourseFile
from .site.assembling import PACKAGE, SOURCE, VENDOR, fill_vendor

RUNNER = "package.json", "static/js/languages.js", "static/js/cpp", "static/js/runners"
RUNTIMES = "wasi", "clang", "sandbox", "wheels", "pyodide@*"  # in static/vendor
PROVISIONAL = "THIS SCORE IS PROVISIONAL: ask your instructor to look."
# Gradescope unpacks the zip in /autograder/source, and runs copies of the scripts from /autograder.
BEGINNING = """\
#!/usr/bin/env bash
set -euo pipefail
cd "$(dirname "$0")"
if [ -d source/mazetrace ]; then cd source; fi
"""
SETUP = """\
# Gradescope's image has an older Python and Node than mazetrace needs, so these are conda-forge's.
if ! command -v micromamba >/dev/null; then
  apt-get update && apt-get install -y curl bzip2
  curl -fsSL https://micro.mamba.pm/api/micromamba/linux-64/latest |
    tar -xj -C /usr/local bin/micromamba
fi
micromamba create --yes --quiet --prefix "$PWD/tools" --channel conda-forge \\
  python=3.12 nodejs=22 openjdk=21 psutil
tools/bin/python3 -m mazetrace --version
"""
RUN = """\
source="$PWD"
export PATH="$source/tools/bin:$PATH" PYTHONPATH="$source" PYTHONUTF8=1
# The seed is in a file there, as any user can read a command line.
export XDG_STATE_HOME="$source/state"
cd ..
mkdir -p results
rm -f results/results.json
sandbox=
if [ "$(id -u)" = 0 ]; then
  # This container cannot make a sandbox. Java runs as another user, who may reach only the JDK.
  sandbox="--java-user nobody"
  for each in "$source"/* results submission submission_metadata.json; do
    if [ -e "$each" ] && [ "$each" != "$source/tools" ]; then
      chmod go-rwx "$each"
    fi
  done
  chmod go=x "$source"
fi
# The status 1 says that a maze was failed, or that Python crashed. Then there is no result.
python3 -m mazetrace grade submission --course "$source/course.toml" $sandbox {mazes}\\
  --gradescope results/results.json || [ $? = 1 ]
test -s results/results.json
"""


def results(row: Row, full_marks: float) -> dict[str, Any]:
    """Turns a student's result row into the contents of Gradescope's results.json.

    A row that is set apart for the instructor to look at gets a provisional score, and says so.
    """
    said = [finding_of(row), *row["notes"], failed_maze(row)]
    if row["set_apart"]:
        said.insert(0, f"{PROVISIONAL} {row['set_apart']}")
    tests = [
        {"name": item["reason"], "score": item["points"]}
        | ({"max_score": full_marks} if item["rule"] == "passing" else {})
        for item in row["items"]
    ]
    return {
        "score": row["suggested"] or 0,
        "output": "\n\n".join(filter(None, said)),
        "output_format": "text",
        "tests": tests,
        "extra_data": {"set_apart": row["set_apart"]},
    }


def autograder(opened: CourseFile, seed: str | None) -> bytes:
    """Returns the zip from which Gradescope builds its autograder.

    It holds two scripts, the course's files, the seed, and mazetrace with its runtimes, which are
    fetched if need be. With no seed, it grades on the public mazes.
    """
    fill_vendor()
    data, run = BytesIO(), RUN.format(mazes="" if seed else "--public ")
    with ZipFile(data, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        for name, script in ("setup.sh", SETUP), ("run_autograder", run):
            entry = ZipInfo(name)
            entry.external_attr = 0o100755 << 16
            archive.writestr(entry, BEGINNING + script)
        if seed:
            entry = ZipInfo("state/mazetrace/seed")
            entry.external_attr = 0o100600 << 16
            archive.writestr(entry, f"{seed}\n")
        archive.write(opened.path, "course.toml")
        for name in opened.course.needed_to_grade:
            archive.write(opened.path.parent / name, name)
        metadata = f"Metadata-Version: 2.1\nName: mazetrace\nVersion: {version('mazetrace')}\n"
        archive.writestr("mazetrace.dist-info/METADATA", metadata)
        for path, name in _own_files():
            archive.write(path, name)
    return data.getvalue()


def _own_files() -> Iterator[tuple[Path, str]]:
    """Yields each file of mazetrace's that the autograder needs, with its name in the zip."""
    for path in sorted(PACKAGE.rglob("*")):
        name = path.relative_to(PACKAGE).as_posix()
        if path.suffix in (".py", ".java") and not name.startswith("_site/"):
            yield path, f"mazetrace/{name}"
    parts = [SOURCE / name for name in RUNNER]
    parts += [folder for pattern in RUNTIMES for folder in VENDOR.glob(pattern)]
    for part in parts:
        for path in filter(Path.is_file, [part, *sorted(part.glob("*"))]):
            yield path, f"mazetrace/_site/{path.relative_to(SOURCE).as_posix()}"
