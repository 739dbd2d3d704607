"""A program is scored on its answer, and not on whatever else it prints or does."""

import json

import pytest

from mazetrace.assignment.suite import suite
from mazetrace.assignment.table import HANDOUT
from mazetrace.assignment.writing import text_of
from mazetrace.classroom.course.assignment_table import read_assignment
from mazetrace.classroom.course.rubric import Rubric
from mazetrace.classroom.grading.exam import Exam
from mazetrace.classroom.grading.feedback import feedback
from mazetrace.classroom.grading.grade import grade
from mazetrace.classroom.submissions.archives import File
from mazetrace.classroom.submissions.programs import sole_program
from mazetrace.runners.native import drive

from awkward_submissions import PYTHON, changed
from student_programs import PROGRAMS, run_quickly

SEARCH = """
grid = [list(line) for line in open("Maze.txt").read().splitlines()]
start = next((r, row.index("S")) for r, row in enumerate(grid) if "S" in row)
STEPS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
seen = []
def walk(r, c):
    if grid[r][c] == "#" or (r, c) in seen:
        return None
    seen.append((r, c))
    if grid[r][c] == "F":
        return [("", (r, c))]
    for word, (down, right) in STEPS.items():
        rest = walk(r + down, c + right)
        if rest:
            return [(word, (r, c)), *rest]
found = walk(*start) or []
path, words = [at for _, at in found], [word for word, _ in found[:-1]]
def show(marks):
    for r, row in enumerate(grid):
        print(*(marks.get((r, c), cell) for c, cell in enumerate(row)))
"""
CELLS, MOVES = {"answer": "cells"}, {"answer": "moves", "moves": ["up", "down", "left", "right"]}
DENIABLE = {"unsolvable": True, "no_path": ["Stuck"]}
MARKED = "show(dict.fromkeys(path[1:-1], 'X'))"
NUMBERED = "show({at: number for number, at in enumerate(path[1:-1], 1)})"
ORDER_TABLE = """
for r, row in enumerate(grid):
    print(*(path.index((r, c)) + 1 if (r, c) in path else 0 for c in range(len(row))), sep="GAP")
"""
SMALL = Rubric(remove_mazes=tuple(suite())[4:])


def row_of(sources, rubric=SMALL, assignment=HANDOUT):
    texts = {path: text if type(text) is bytes else text.encode() for path, text in sources.items()}
    files = [File(path, len(data), lambda data=data: data) for path, data in texts.items()]
    exam = Exam(rubric, "seed", str, assignment=assignment)
    return drive(grade(sole_program(files), exam), run_quickly)


def declared_row(table, ending):
    assignment = read_assignment({"largest": [9, 9], "answer_file": ""} | table)
    return row_of({"main.py": SEARCH + ending}, Rubric(require=()), assignment)


@pytest.mark.parametrize(
    ("table", "ending"),
    [
        (CELLS, "print('Visited:', seen)\nprint('Path:', path)"),
        (CELLS, "print('Path:', path)\nprint('Visited:', seen)"),
        (MOVES, "print('I can go up, down, left or right.')\nprint(*words)"),
        ({"mark": ""}, NUMBERED),
        ({"mark": ""}, ORDER_TABLE.replace("GAP", "\\t")),
        ({"mark": ""}, ORDER_TABLE.replace("GAP", " ")),
        (DENIABLE, f"{MARKED} if path else print('Stuck')"),
    ],
)
def test_a_right_answer_passes_whatever_is_around_it(table, ending):
    row = declared_row(table, ending)
    assert row["passed"] == row["total"] and row["score"] >= 100


@pytest.mark.parametrize(
    ("table", "ending"),
    [
        (CELLS, "print('debug', path)\nprint('Path:', [(r, r) for r, _ in path])"),
        (DENIABLE, f"{MARKED}\nprint('Stuck')"),
    ],
)
def test_a_wrong_answer_is_not_rescued_by_a_right_one_beside_it(table, ending):
    assert declared_row(table, ending)["score"] < 30


def test_a_path_that_jumps_has_its_jump_named():
    assert "jumps from" in declared_row(CELLS, "print('Path:', seen)")["diagnosis"]["message"]


def test_a_rows_replay_holds_what_the_program_was_given():
    table = {"symbols": {"wall": "*"}, "arguments": ["{file}"], "typed": "{rows}"}
    replay = declared_row(table, "show({})")["replay"]
    assignment = read_assignment({"largest": [9, 9], "answer_file": ""} | table)
    assert replay["text"] in [
        text_of(maze, assignment) for maze in suite("seed", assignment).values()
    ]
    assert replay["arguments"] == "Maze.txt"
    assert replay["typed"].strip() == str(replay["text"].count("\n"))


def notebook(*cells):
    code = [{"cell_type": "code", "source": cell.splitlines(keepends=True)} for cell in cells]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": ["# My maze"]}, *code]})


STATES = 'print("Path length:", text.count("X"))'
ASKS = 'name = input("What is your name? ")\nfile = input("Which file holds the maze? ")\n'
FULL_MARKS = {
    "the length on the next line": {
        "a.py": changed(PYTHON, STATES, 'print("Path length:")\n    print(text.count("X"))')
    },
    "two questions": {
        "a.py": ASKS + changed(PYTHON, '"Maze.txt"', "file", '"Jo Park\\n"', 'name + "\\n"')
    },
    "its own maze beside it": {
        "a.py": changed(PYTHON, '"Maze.txt"', '"maze1.txt"'),
        "maze1.txt": "#####\n#S F#\n#####\n",
    },
    "a window afterwards": {"a.py": PYTHON + "import tkinter\ntkinter.Tk().mainloop()\n"},
    "a banner of walls": {
        "a.py": changed(PYTHON, '"Jo Park\\n"', repr("#########\n#  (Jo) #\n#########\n"))
    },
    "a notebook": {"a.ipynb": notebook("%matplotlib inline", PYTHON)},
}


@pytest.mark.parametrize("name", FULL_MARKS)
def test_a_right_program_as_students_hand_it_in_gets_full_marks(name):
    row = row_of(FULL_MARKS[name], SMALL._replace(always_shortest=0))
    assert (row["score"], row["set_apart"]) == (105, "")


@pytest.mark.parametrize("ending", ["hh", "tpp", "inl"])
def test_an_included_file_is_part_of_the_program(ending):
    whole = (PROGRAMS / "cpp/usual.cpp").read_bytes()
    files = {
        "main.cpp": f'#include "rest.{ending}"\nint main() {{}}'.encode(),
        f"rest.{ending}": whole,
    }
    found = sole_program([File(path, len(data), data.strip) for path, data in files.items()])
    assert set(found.files) == set(files)


def test_a_syntax_error_is_all_that_is_said():
    row = row_of({"a.py": PYTHON + "print(\n"})
    assert [item["reason"] for item in row["items"]] == ["It has a syntax error."]
    assert row["score"] == 0 and "Maze.txt" not in feedback(row)


def test_a_program_that_is_set_apart_for_its_input_is_told_nothing_untrue():
    row = row_of({"a.py": "colour = int(input('Colour? '))\n" + PYTHON})
    assert "typed input" in row["set_apart"]
    assert (row["score"], row["suggested"], row["items"]) == (None, None, [])


def test_a_file_in_another_encoding_that_does_not_run_is_set_apart_for_that():
    row = row_of({"a.py": changed(PYTHON, "def main():", "é = 1\ndef main():").encode("cp1252")})
    assert row["score"] is None and "UTF-8" in row["set_apart"]
