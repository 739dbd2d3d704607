import csv
from io import BytesIO, StringIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

import mazetrace
from mazetrace.cli.files import decode
from mazetrace.marking import batch
from mazetrace.marking.sheet import results_sheet
from mazetrace.marking.students import students_of

from oracles import LECTURE, solved

RIGHT = solved(LECTURE).encode()


def zipped(members):
    data = BytesIO()
    with ZipFile(data, "w", ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def marked(files):
    examiner = batch.examiner_for(mazetrace.read(LECTURE))
    files = [batch.File(name, len(data), lambda data=data: data) for name, data in files.items()]
    return [batch.mark(each, examiner, decode) for each in batch.gather(files)]


@pytest.mark.parametrize(
    ("pattern", "names"),
    [
        ("all.zip/{}_1234_assignsubmission_file_/solvedMaze.txt", ["Zoë Ng", "Li Wei"]),
        ("all.zip/{}_LATE_123_456_solvedMaze-1.txt", ["ngzoe", "weili"]),
        ("Project 2_{}_attempt_2026-10-01-12-00-00_solvedMaze.txt", ["zng1", "lwei"]),
        ("123-456 - {} - Oct 1, 2026 1200 PM/solvedMaze.txt", ["Zoë Ng", "Li Wei"]),
        ("/home/class/{}/build/solvedMaze.txt", ["zoe", "li"]),
        ("class/{}_solvedMaze.txt", ["zoe_ng", "li"]),
        ("class/{}.txt", ["zoe", "li"]),
        ("class/{}.zip/solvedMaze.txt", ["zoe", "li"]),
    ],
)
def test_the_student_comes_from_the_path(pattern, names):
    assert list(students_of(map(pattern.format, names)).values()) == names


def test_sections_are_not_students():
    paths = [f"all/{section}/{section}{n}/solvedMaze.txt" for section in "ab" for n in range(3)]
    assert list(students_of(paths).values()) == ["a0", "a1", "a2", "b0", "b1", "b2"]


def test_one_bad_file_never_stops_the_rest():
    archive = {
        "ann/solvedMaze.txt": RIGHT,
        "ann/Maze.txt": LECTURE,
        "ann/main.cpp": "int main() {}",
        "ben/main.cpp": "int main() {}",
        "cy/work.zip": zipped({"src/solvedMaze.txt": RIGHT.decode().encode("utf-16")}),
        "di/work.zip": b"not a zip",
        "ed/solvedMaze.txt": b"\x89PNG\r\n",
        "__MACOSX/ann/._solvedMaze.txt": b"\0",
    }
    verdicts = marked({"all.zip": zipped(archive)})
    assert [(each.student, each.verdict) for each in verdicts] == [
        ("ann", "correct"),
        ("ben", "unreadable"),
        ("cy", "correct"),
        ("di", "unreadable"),
        ("ed", "unreadable"),
    ]


def test_files_with_one_name_take_the_student_from_the_header():
    verdicts = marked(
        {"solvedMaze.txt": b"Ann Lee\n" + RIGHT, "solvedMaze (1).txt": b"By Bo\n" + RIGHT}
    )
    assert [each.student for each in verdicts] == ["Ann Lee", "Bo"]


def test_an_oversized_archive_is_refused_without_unpacking(monkeypatch):
    monkeypatch.setattr(batch, "MAX_ARCHIVE", 10**6)
    (verdict,) = marked({"all.zip": zipped({"a/solvedMaze.txt": b"#" * (10**6 + 1)})})
    assert "The limit is 1 MB" in verdict.summary


def test_the_sheet_keeps_names_and_has_no_live_formulas():
    text = results_sheet(marked({"=cmd()/solvedMaze.txt": RIGHT, "Zoë, 李/solvedMaze.txt": RIGHT}))
    assert text.startswith("\ufeff")
    assert [row[0] for row in csv.reader(StringIO(text))][1:] == ["'=cmd()", "Zoë, 李"]
