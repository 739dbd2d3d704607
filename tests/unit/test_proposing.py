"""A table is proposed from one sample maze and a solution."""

import pytest

from mazetrace.assignment.generated_suite import MazeKind, maze_of
from mazetrace.assignment.writing import text_of
from mazetrace.classroom.proposing import UNSOLVED, propose
from mazetrace.mazes.errors import MazeError
from mazetrace.runners.native import drive

from assignment_samples import FOLDER, table_of
from student_programs import run_quickly

KEYS = "symbols", "separator", "text", "count_from", "answer", "answer_file"


def sample_of(name):
    return text_of(maze_of(table_of(name), MazeKind(9, 11, 1), "a sample"), table_of(name))


def proposed(sample, files):
    return drive(propose(sample, files), run_quickly)


@pytest.mark.parametrize(
    ("name", "solution"),
    [
        ("size_line", "rat.py"),
        ("typed_name", "rings.py"),
        ("wall_list", "walls.py"),
        ("named_file", "compass.cpp"),
    ],
)
def test_the_proposal_is_the_instructors_own_table(name, solution):
    files = {solution: (FOLDER / name / "right" / solution).read_text()}
    table, wanted = proposed(sample_of(name), files).assignment, table_of(name)
    keys = [key for key in KEYS if key != "symbols" or wanted.gives("maze")]
    assert {key: getattr(table, key) for key in keys} == {key: getattr(wanted, key) for key in keys}
    assert "".join(wanted.no_path).lower() in "".join(table.no_path).lower()
    assert (bool(table.file), table.arguments) == (bool(wanted.file), wanted.arguments)


def test_a_solution_that_gives_no_answer_is_not_guessed_at():
    assert proposed(sample_of("size_line"), {"a.py": "print('hi')"}).notes == [UNSOLVED]


def test_a_sample_as_windows_saves_it_gives_the_same_table():
    sample = sample_of("size_line")
    assert proposed("\ufeff" + sample.replace("\n", " \r\n") + "\r\n", {}) == proposed(sample, {})


@pytest.mark.parametrize("text", ["", "Dear students,\nsolve\nthis maze.", "#" * 60_000])
def test_what_is_no_maze_is_refused(text):
    with pytest.raises(MazeError, match="sample"):
        proposed(text, {})


def test_a_sample_of_four_rows_with_marked_ends_gets_a_proposal():
    table = proposed("*******\n*A.*..*\n*....B*\n*******\n", {}).assignment
    assert table.symbols == ("*", ".", "A", "B")


def test_a_sample_that_marks_only_its_finish_is_given_its_start_as_arguments():
    table = proposed("#######\n#..#..#\n#..E..#\n#.##..#\n#######\n", {}).assignment
    assert table.symbols == ("#", ".", "", "E")
    assert table.arguments == ("{start_row}", "{start_col}")
