"""A declared assignment's starter lacks only its search."""

from random import Random

import pytest

from mazetrace.assignment.starters import starters

from assignment_samples import NAMES, table_of
from classic import FILES
from filled_starters import outcomes
from random_tables import random_table


@pytest.mark.parametrize("seed", range(12))
def test_a_python_starter_passes_once_it_has_a_search(seed):
    assert set(outcomes(random_table(Random(seed)), "python")) == {"passed"}


@pytest.mark.parametrize("name", ["size_line", "wall_list"])
def test_a_cpp_starter_passes_once_it_has_a_search(name):
    assert set(outcomes(table_of(name), "cpp")) == {"passed"}


@pytest.mark.parametrize(("wall", "floor", "separator"), [("█", " ", ""), ("-1", "0", ", ")])
def test_a_cpp_starter_reads_symbols_that_are_no_char(wall, floor, separator):
    table = table_of("size_line")
    table = table._replace(symbols=table.symbols._replace(wall=wall, floor=floor))
    assert set(outcomes(table._replace(separator=separator), "cpp")) == {"passed"}


@pytest.mark.parametrize("name", NAMES)
def test_a_starter_does_not_pass_as_it_is(name):
    assert "passed" not in outcomes(table_of(name), "python", is_filled=False)[:1]


def test_with_supplied_files_it_shows_them():
    supplied = {"driver.cpp": "bool walk(); \\\nint main() {}"}
    made = starters(table_of("supplied_main"), supplied, FILES)
    assert made["cpp"].endswith("// driver.cpp:\n//     bool walk();\n//     int main() {}\n")


def test_a_language_with_nothing_supplied_gets_a_whole_starter():
    table = table_of("supplied_main")
    made = starters(table, {"driver.cpp": "int main() {}", "notes.txt": "Hello"}, FILES)
    assert made["python"] == starters(table, {}, FILES)["python"]
