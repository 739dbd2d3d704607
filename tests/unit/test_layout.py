"""These tests hold the source to the design: one meaning for a name, and one of each list."""

import ast
import doctest
import json
import re
import runpy
import subprocess
from collections import Counter
from importlib import import_module

import pytest

from mazetrace.runners.languages import HEADERS, LANGUAGES

from shared_files import ROOT

PACKAGE = ROOT / "py/mazetrace"
SOURCES = {path: path.read_text(encoding="utf-8") for path in sorted(PACKAGE.rglob("*.py"))}
WITH_EXAMPLES = [path for path, text in SOURCES.items() if re.search(r"^ *>>> ", text, re.M)]


def test_no_two_classes_share_a_name():
    nodes = (node for text in SOURCES.values() for node in ast.parse(text).body)
    names = Counter(node.name for node in nodes if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == []


@pytest.mark.parametrize("path", WITH_EXAMPLES, ids=lambda path: str(path.relative_to(PACKAGE)))
def test_the_examples_in_docstrings_are_true(path):
    name = ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts)
    result = doctest.testmod(import_module(name.removesuffix(".__init__")))
    assert result.attempted and not result.failed


def test_a_script_that_imports_from_a_layer_above_is_named(tmp_path):
    upward_imports = runpy.run_path(str(ROOT / "py/tools/script_layers.py"))["upward_imports"]
    for folder, other in ("tabs", "stage"), ("stage", "tabs"):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "a.js").write_text(f'await import("../{other}/a.js");')
    [complaint] = upward_imports(tmp_path.resolve())
    assert complaint.startswith("stage/a.js imports tabs/a.js")


def test_the_page_knows_the_same_endings_as_python():
    endings = [*LANGUAGES, *HEADERS]
    script = f"""import {{ isCode, isJava }} from "./static/js/languages.js";
        const known = (ending) => isCode(`a.${{ending}}`) || isJava(`a.${{ending}}`);
        console.log(JSON.stringify({json.dumps([*endings, "txt", "cs"])}.filter(known)));"""
    command = ["node", "--input-type=module", "--eval", script]
    assert json.loads(subprocess.check_output(command, cwd=ROOT)) == endings


def test_the_page_fetches_every_starter_and_classic_mistake():
    script = (ROOT / "static/js/programs/starting-points.js").read_text()
    files = [path.name for path in (ROOT / "static/programs").iterdir() if path.is_file()]
    assert re.findall(r'"([\w-]+\.(?:py|cpp))"', script) == sorted(files)
