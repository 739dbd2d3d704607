import csv
import struct
import tracemalloc
from io import StringIO
from zipfile import ZIP_BZIP2, ZIP_LZMA

import pytest

import mazetrace
from mazetrace.assignment.table import HANDOUT
from mazetrace.classroom.answers.marking import mark
from mazetrace.classroom.sheets import results_sheet
from mazetrace.classroom.submissions import archives
from mazetrace.classroom.submissions.archives import File
from mazetrace.classroom.submissions.sorting import gather

from oracles import LECTURE, solved
from platforms import blackboard, brightspace, tarred, zipped, zipped_on_a_mac

RIGHT = solved(LECTURE).encode()


def gathered(files):
    files = [File(name, len(data), lambda data=data: data) for name, data in files.items()]
    return gather(files)


def marked(files):
    return [mark(each, mazetrace.read(LECTURE), HANDOUT) for each in gathered(files).submissions]


@pytest.mark.parametrize(
    ("pattern", "names"),
    [
        ("all/{}_1234_assignsubmission_file_/solvedMaze.txt", ["Zoë Ng", "Li Wei"]),
        ("all/{}_LATE_123_456_solvedMaze-1.txt", ["ngzoe", "weili"]),
        ("Project 2_{}_attempt_2026-10-01-12-00-00_solvedMaze.txt", ["z_ng1", "lwei"]),
        ("123-456 - {} - Oct 1, 2026 1200 PM/solvedMaze.txt", ["Zoë Ng", "Li Wei"]),
        ("123-456 - {} - Oct 1, 2026 1200 PM - solvedMaze.txt", ["Zoë Ng", "Li Wei"]),
        ("/home/class/{}/build/solvedMaze.txt", ["zoe", "li"]),
        ("cs2_2026_1_class/{}/output.txt", ["zoe", "li"]),
        ("class/{}_solvedMaze.txt", ["zoe_ng", "li"]),
        ("class/solvedMaze_{}.txt", ["zoe_ng", "li"]),
        ("class/{}_output.txt", ["zoe", "Mazen", "routh"]),
        ("class/{}.txt", ["zoe", "li", "Ramazey"]),
    ],
)
def test_the_student_comes_from_the_path(pattern, names):
    assert [each.student for each in marked({pattern.format(n): RIGHT for n in names})] == names


@pytest.mark.parametrize("answer", ["/solvedMaze.txt", "/output.txt", "_output.txt", ".txt"])
@pytest.mark.parametrize("sizes", [(3, 3), (2, 2), (4, 1)])
def test_sections_are_not_students(answer, sizes):
    names = [(s, f"{s}{n}") for s, size in zip("ab", sizes, strict=True) for n in range(size)]
    rows = marked({f"all/{section}/{name}{answer}": RIGHT for section, name in names})
    assert [each.student for each in rows] == [name for _, name in names]


@pytest.mark.parametrize("others", [{}, {"bo/solvedMaze.txt": RIGHT}])
def test_a_students_other_files_are_listed_and_are_not_rows(others):
    extras = ["Maze.txt", "a.out", "notes.txt", "thoughts.txt", "unsolvedMaze.txt"]
    files = {f"ann/{name}": LECTURE.encode() for name in extras} | {"ann/solvedMaze.txt": RIGHT}
    ann, *rest = marked(files | others)
    assert (ann.student, ann.verdict, len(rest)) == ("ann", "correct", len(others))
    assert ann.passed_over == [f"ann/{name}" for name in extras]


def test_an_unpacked_download_with_students_zips_is_one_archive():
    files = {}
    for number, name in enumerate(["Ann Lee", "Bo Ek"]):
        files |= blackboard(name, number, {"work.zip": zipped({"solvedMaze.txt": RIGHT})})
    rows = marked({f"in/{k}": v.encode() if isinstance(v, str) else v for k, v in files.items()})
    assert [(row.student, row.correct) for row in rows] == [("Ann Lee", True), ("Bo Ek", True)]


def test_nameless_answers_are_not_named_after_the_class():
    rows = marked({"class/output.txt": RIGHT, "class/output (1).txt": RIGHT})
    assert [row.student for row in rows] == ["output.txt", "output (1).txt"]


def test_files_that_are_nobodys_are_listed():
    files = brightspace("Ann Lee", 1, {"solvedMaze.txt": RIGHT}) | {"index.html": b"<html>"}
    assert gathered({"all.zip": zipped(files)}).skipped == ["all.zip/index.html"]


@pytest.mark.parametrize(
    ("platform", "older", "newer"),
    [
        (brightspace, "Sep 30, 2026 1159 PM", "Oct 1, 2026 1201 AM"),
        (brightspace, "Oct 1, 2026 1105 AM", "Oct 1, 2026 115 PM"),
        (brightspace, "9 October 2026 2300", "10 October 2026 0900"),
        (blackboard, "2026-10-01-09-00-00", "2026-10-01-12-00-00"),
    ],
)
def test_the_newer_attempt_counts_and_the_row_says_so(platform, older, newer):
    files = platform("Ann Lee", 1, {"solvedMaze.txt": LECTURE}, newer)
    files |= platform("Ann Lee", 1, {"solvedMaze.txt": RIGHT}, older)
    (row,) = marked({"all.zip": zipped(files)})
    assert (row.student, row.verdict, newer in row.file) == ("Ann Lee", "wrong", True)
    assert "is the newest" in row.notes[-1] and older in row.passed_over[0]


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
    monkeypatch.setattr(archives, "MAX_ARCHIVE", 10**6)
    (verdict,) = marked({"all.zip": zipped({"a/solvedMaze.txt": b"#" * (10**6 + 1)})})
    assert "The limit is 1 MB" in verdict.summary


def test_zips_inside_a_zip_share_its_limits(monkeypatch):
    monkeypatch.setattr(archives, "MAX_ENTRIES", 5)
    own = zipped({"solvedMaze.txt": RIGHT, "main.cpp": ""})
    ann, bo = marked({"all.zip": zipped({"ann.zip": own, "bo.zip": own})})
    assert ann.correct and "too many files. The limit is 5" in bo.summary


@pytest.mark.parametrize("method", [ZIP_BZIP2, ZIP_LZMA])
def test_a_member_that_understates_its_size_takes_little_memory(method):
    assert marked({"all.zip": zipped({"a/solvedMaze.txt": RIGHT}, method)})[0].correct
    size = 20_000_000 if method == ZIP_BZIP2 else 1_000_000
    honest = zipped({"a/solvedMaze.txt": b"#" * size}, method)
    tracemalloc.start()
    (row,) = marked({"all.zip": honest.replace(struct.pack("<I", size), struct.pack("<I", 99))})
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert "cannot be opened" in row.summary and peak < 15_000_000


def test_the_sheet_keeps_names_and_has_no_live_formulas():
    text = results_sheet(marked({"=cmd()/solvedMaze.txt": RIGHT, "Zoë, 李/solvedMaze.txt": RIGHT}))
    assert text.startswith("\ufeff")
    assert [row[0] for row in csv.reader(StringIO(text))][1:] == ["'=cmd()", "Zoë, 李"]


def test_a_class_or_a_submission_may_be_a_tar():
    own = tarred({"./work/solvedMaze.txt": RIGHT})
    verdicts = marked(
        {"all.tar.gz": tarred({"ann.tgz": own, "bo/solvedMaze.txt": RIGHT, "cy.rar": ""})}
    )
    assert [(each.student, each.correct) for each in verdicts] == [
        ("ann", True),
        ("bo", True),
        ("cy", False),
    ]
    assert "RAR and 7z" in verdicts[2].summary


@pytest.mark.parametrize("packed", [zipped, tarred])
def test_what_is_never_read_does_not_count(packed, monkeypatch):
    monkeypatch.setattr(archives, "MAX_ARCHIVE", 10**5)
    junk = {".vs/cache.txt": b"0" * 10**5, "Debug/maze.pdb": b"0" * 10**5}
    name = "zip" if packed is zipped else "tgz"
    projects = {f"s{n}.{name}": packed(junk | {"solvedMaze.txt": RIGHT}) for n in range(8)}
    assert [each.correct for each in marked({"all.zip": zipped(projects)})] == [True] * 8


def test_a_tar_that_unpacks_to_too_much_is_refused(monkeypatch):
    monkeypatch.setattr(archives, "MAX_GROWTH", 10**6)
    (verdict,) = marked({"all.tgz": tarred({"a/junk.bin": bytes(2 * 10**6)})})
    assert "too large unpacked" in verdict.summary


def test_names_in_utf_8_need_no_flag():
    members = {"Zoë Ng/solvedMaze.txt": RIGHT, "李 伟/solvedMaze.txt": RIGHT}
    assert [each.student for each in marked({"all.zip": zipped_on_a_mac(members)})] == [
        "Zoë Ng",
        "李 伟",
    ]


def test_a_later_comment_does_not_hide_an_answer():
    members = brightspace("Ann Lee", 1, {"solvedMaze.txt": RIGHT})
    members |= brightspace("Ann Lee", 1, {"comments.txt": "Sorry!"}, "Oct 2, 2026 115 PM")
    (verdict,) = marked({"all.zip": zipped(members)})
    assert (verdict.student, verdict.correct, verdict.submitted) == (
        "Ann Lee",
        True,
        "2026-10-01 13:15",
    )
    assert verdict.passed_over[0].endswith("comments.txt")
