"""A command replaces only what it last wrote, and never one of its inputs."""

import os
import shlex
import shutil
from pathlib import Path

import pytest

from mazetrace.classroom.grading.grade import grade
from mazetrace.cli import main
from mazetrace.runners.native import drive

from oracles import LECTURE, solved
from platforms import moodle, zipped

BOOK = "Identifier,Full name,Grade,Maximum Grade\nParticipant 1,Ann Lee,,100\n"
# A command, the file that it writes, and a change to the command that changes that file.
WRITERS = [
    ("solve --save", "solvedMaze.txt", "--name Bo"),
    ("solve --output a.svg", "a.svg", "--overlay order"),
    ("check Maze.txt answer.txt --csv marks.csv", "marks.csv", "--start 1,2"),
    ("trace main.py --replay a.json", "a.json", "--arg more"),
    ("assign roster.txt --secret s --out set", "set/key.csv", ""),
    ("grade all.zip --csv marks.csv", "marks.csv", ""),
    ("grade all.zip --feedback feedback.zip", "feedback.zip", ""),
    ("grade all.zip --gradebook book.csv", "book-graded.csv", ""),
    ("grade all.zip --gradescope results.json", "results.json", ""),
]
OVER_AN_INPUT = [
    "solve --output Maze.txt",
    "solve --output link.txt",
    "check Maze.txt answer.txt --csv answer.txt",
    "check Maze.txt class --csv class/ann.txt",
    "check Maze.txt answer.txt --csv course.toml",
    "trace main.py --replay main.py",
    "trace main.py --replay Maze.txt",
    "assign set/key.csv --secret s --out set",
    "grade all.zip --feedback all.zip",
    "grade class --csv class/ann.py",
    "grade all.zip --gradebook book.csv --csv book.csv",
    "grade all.zip --reference main.py --csv main.py",
    "grade --autograder course.toml",
]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("mazetrace.cli.grade.graded", without_running)
    texts = {"Maze.txt": LECTURE, "answer.txt": solved(LECTURE), "main.py": "print(1)"}
    texts |= {"roster.txt": "Ann Lee", "book.csv": BOOK, "course.toml": "format = 1"}
    texts |= {"class/ann.txt": solved(LECTURE), "class/ann.py": "print(1)"}
    for name, text in texts.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text)
    os.link("Maze.txt", "link.txt")
    Path("all.zip").write_bytes(zipped(moodle("Ann Lee", 1, {"a.py": "print(1)"})))


def without_running(entries, exam, *settings):
    rows = [drive(grade(entry._replace(files={}), exam), pytest.fail) for entry in entries]
    return [row | {"score": 70} for row in rows]


def run(line):
    return main(shlex.split(line))


def everything():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize(("line", "name", "change"), WRITERS)
def test_a_file_is_replaced_only_as_it_was_written(line, name, change, capsys):
    assert run(line) < 2 and run(f"{line} {change}") < 2
    with Path(name).open("ab") as file:
        file.write(b" ")
    before = everything()
    assert run(line) == 2 and "has been changed" in capsys.readouterr().err
    assert everything() == before
    assert run(f"{line} --force") < 2 and not Path(name).read_bytes().endswith(b" ")


@pytest.mark.parametrize("line", OVER_AN_INPUT)
def test_an_input_is_never_replaced(line, capsys):
    Path("set").mkdir()
    Path("set/key.csv").write_text("Ann Lee")
    before = everything()
    assert run(f"{line} --force") == 2 and "is an input" in capsys.readouterr().err
    assert everything() == before


def test_one_command_does_not_replace_anothers_file():
    assert run("check Maze.txt answer.txt --csv marks.csv") == 0
    assert run("grade all.zip --csv marks.csv") == 2


def test_one_name_is_not_taken_for_two_files(capsys):
    assert run("grade all.zip --csv out --feedback ./out") == 2
    assert "two different files" in capsys.readouterr().err


def test_an_output_in_the_folder_of_submissions_is_no_submission(capsys):
    for _ in "12":
        assert run("grade class --feedback class/feedback.zip") == 1
        assert "feedback" not in capsys.readouterr().out


def test_a_file_that_is_edited_during_the_grading_is_kept(monkeypatch):
    def while_typing(*given):
        Path("marks.csv").write_text("mine")
        return without_running(*given)

    monkeypatch.setattr("mazetrace.cli.grade.graded", while_typing)
    run("grade all.zip --csv marks.csv")
    assert (
        Path("marks.csv").read_text() == "mine" and b"Ann Lee" in Path("marks-new.csv").read_bytes()
    )


def test_build_replaces_its_own_site_anywhere_and_an_earlier_releases(capsys):
    Path("old").mkdir()
    for name, text in {"index.html": "", "gone.js": "", "CNAME": "mine"}.items():
        Path("old", name).write_text(text or "of an earlier release")
    Path("old/.mazetrace-files").write_text("gone.js\nindex.html")
    Path("course.toml").write_text('compiler = false\nmazes = ["Maze.txt"]')
    assert run("build old") == 0 and not Path("old/gone.js").exists()
    assert not Path("old/static/vendor/sandbox").exists() and any(Path("old").rglob("numpy*.whl"))
    shutil.move("old", "site")
    for name in "index.html", "Maze.txt":
        Path("site", name).write_text("edited")
    Path("course.toml").write_text("compiler = false")
    assert run("build site") == 2 and "index.html has been changed" in capsys.readouterr().err
    assert run("build site --force") == 0
    assert Path("site/course.toml").read_text() == "compiler = false"
    assert [Path("site", name).read_text() for name in ("Maze.txt", "CNAME")] == ["edited", "mine"]


def test_force_is_needed_only_once_for_a_file_of_which_there_is_no_record():
    assert run("check Maze.txt answer.txt --csv marks.csv") == 0
    Path("marks.csv").rename("moved.csv")
    line = "check Maze.txt answer.txt --csv moved.csv"
    assert [run(line), run(f"{line} --force"), run(line)] == [2, 0, 0]


def test_a_folder_is_never_replaced(capsys):
    assert run("solve --output class --force") == 2
    assert "it is a folder" in capsys.readouterr().err


def test_a_place_that_may_not_be_written_is_refused_before_the_work(monkeypatch, capsys):
    monkeypatch.setattr("mazetrace.cli.grade.graded", pytest.fail)
    monkeypatch.setattr(os, "access", lambda path, mode: mode != os.W_OK)  # root may write anywhere
    assert run("grade all.zip --csv marks.csv") == 2
    assert "Permission denied" in capsys.readouterr().err


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="there are no named pipes")
def test_a_pipe_is_written_to_and_not_replaced():
    os.mkfifo("pipe")
    with os.fdopen(os.open("pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as reading:
        assert run("solve --output pipe") == 0
        assert b"XXX" in reading.read()
