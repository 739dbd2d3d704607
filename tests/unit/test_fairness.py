"""A score is the program's own. tests/wide runs every awkward submission, and these are a few."""

import shutil
from dataclasses import replace

import pytest

from mazetrace.assignment.suite import NAMES
from mazetrace.classroom.course.rubric import Rubric
from mazetrace.classroom.course.settings import read_course
from mazetrace.classroom.grading.exam import Exam
from mazetrace.classroom.grading.feedback import feedback
from mazetrace.classroom.grading.grade import grade
from mazetrace.classroom.grading.portability import may_compile_elsewhere
from mazetrace.classroom.grading.summary import for_the_instructor, notices
from mazetrace.classroom.submissions.archives import File
from mazetrace.classroom.submissions.programs import StudentProgram, sole_program
from mazetrace.runners.contract import CompileError, Program
from mazetrace.runners.native import drive

from awkward_submissions import PYTHON, SUBMISSIONS, changed
from student_programs import run_quickly

FEW = Rubric(remove_mazes=tuple(set(NAMES) - {"corridor upwards", "loop", "open room"}))
IN_PYTHON = [name for name, (files, _) in SUBMISSIONS.items() if ".py" in next(iter(files))]
COMPILED = [
    "Visual Studio's wizard",
    "fopen_s in C",
    "an fstream that makes no file",
    "a long for infinity",
    "a header in another folder",
    "the struct holds only its visits",
    "a grid of cells",
]
NO_JDK = pytest.mark.skipif(not shutil.which("javac"), reason="there is no JDK")
IN_JAVA = [pytest.param(name, marks=NO_JDK) for name in ("static Java", "a file chooser")]


def graded(sources, rubric=FEW, student="Jo"):
    files = [File(path, len(text), text.encode) for path, text in sources.items()]
    entry = sole_program(files)._replace(student=student)
    return drive(grade(entry, Exam(rubric, "seed", str)), run_quickly)


@pytest.mark.parametrize("name", [*IN_PYTHON, *COMPILED, *IN_JAVA])
def test_each_gets_its_score(name):
    sources, score = SUBMISSIONS[name]
    assert graded(sources)["score"] == score


def test_another_mark_costs_what_the_rubric_says():
    amount = read_course("[rubric]\nother_mark = 10").rubric.other_mark
    row = graded(SUBMISSIONS["stars"][0], FEW._replace(other_mark=amount))
    assert row["score"] == 95 and "with *, and not X" in str(row["items"])


def test_a_search_that_moves_a_record_is_noted_and_not_charged():
    code = changed(
        SUBMISSIONS["a class that is never used"][0]["main.py"],
        *("def solve(r, c):", "At = namedtuple('At', 'r c')\ndef solve(at):\n    r, c = at"),
        *("solve(r + down, c + right)", "solve(At(r + down, c + right))"),
        *('solve(r, grid[r].index("S"))', 'solve(At(r, grid[r].index("S")))'),
    )
    row = graded({"main.py": "from collections import namedtuple\n" + code})
    assert row["score"] == 105 and "None was seen to hold the maze" in row["items"][1]["reason"]


def test_programs_that_write_different_names_are_not_taken_for_one_students():
    row = graded({"a.py": PYTHON, "b.py": changed(PYTHON, "Jo Park", "Al Wu")})
    assert row["score"] is None and "different names" in row["set_apart"]


@pytest.mark.parametrize(
    ("source", "message", "may_be_ours"),
    [
        ("int a", "expected ';' after top level declarator", False),
        ("solv(); int solve();", "use of undeclared identifier 'solv'", False),
        ("go(); void go() {}", "use of undeclared identifier 'go'", False),
        ("cout << 1;", "use of undeclared identifier 'cout'; did you mean 'std::cout'?", False),
        ("fork();", "use of undeclared identifier 'fork'", True),
        ("__asm { nop }", "expected '(' after 'asm'", True),
        ("min(a, b);", "no matching function for call to 'min'", True),
        ("f(Maze());", "a message that was never seen before", True),
    ],
)
def test_only_an_error_of_every_compilers_is_firm(source, message, may_be_ours):
    error, program = CompileError("a.cpp", 1, message), Program({"a.cpp": source}, "")
    assert may_compile_elsewhere(error, program) == may_be_ours


def test_what_a_class_has_in_common_is_said_to_the_instructor_alone():
    misnamed = changed(PYTHON, "solvedMaze", "out")
    sources = [misnamed, f"# Bo's own\n{misnamed}", misnamed + "pass", PYTHON]
    rows = [graded({"a.py": code}, student=f"S{at}") for at, code in enumerate(sources)]
    common, alike = notices(rows)
    assert common.startswith("3 of 4 programs fail in one way") and "wrong_file_name" in common
    assert alike.endswith(": S0; S1.") and notices(rows[2:]) == []
    assert "same code as S1" in for_the_instructor(rows)[0]["notes"][0]
    assert "S1" not in feedback(rows[0])


def test_what_came_too_late_to_be_watched_is_not_charged():
    def seeing_little(program):
        return run_quickly(replace(program, limits=replace(program.limits, steps=4)))

    row = drive(
        grade(StudentProgram("Jo", {"a.py": PYTHON}, []), Exam(FEW, "seed", str)), seeing_little
    )
    assert row["score"] is None and "could not be seen" in row["set_apart"]
