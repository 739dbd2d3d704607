"""Other courses' assignments, each with programs that are right and programs that are wrong."""

import json
import shutil

import pytest

from mazetrace.classroom.course.settings import read_course
from mazetrace.cli import main

from shared_files import ROOT

FOLDER = ROOT / "tests/assignments"
NAMES = sorted(path.name for path in FOLDER.iterdir())
needs_java = pytest.mark.skipif(not shutil.which("javac"), reason="there is no JDK")


def toml_of(name):
    return str(FOLDER / name / "course.toml")


def table_of(name):
    return read_course((FOLDER / name / "course.toml").read_text()).assignment


def programs(name, label):
    return sorted((FOLDER / name / label).iterdir())


def is_java(path):
    return path.suffix == ".java" or any(path.glob("*.java"))


def graded(capsys, course, *arguments):
    main(["grade", "--json", "--course", str(course), *map(str, arguments)])
    return json.loads(capsys.readouterr().out)
