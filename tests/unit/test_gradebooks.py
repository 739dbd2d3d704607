"""Gradebooks and feedback, laid out as each platform exports and takes them."""

import re
from io import BytesIO
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest

from mazetrace import MazeError
from mazetrace.grading.feedback import feedback, feedback_zip
from mazetrace.grading.gradebook import Gradebook
from mazetrace.submissions.platforms import feedback_prefix

from platforms import blackboard, brightspace, canvas, moodle

# Each has @ where Zoë's 90 belongs. Bo handed in nothing, and the other Zoë Ng is someone else.
BOOKS = {
    "Moodle worksheet": (
        "123",
        "18",
        '\ufeffIdentifier,"Full name","Email address",Status,Grade,"Maximum Grade"\n'
        '"Participant 123","Zoë Ng",z@x.edu,"Submitted, late",@,20.00\n'
        '"Participant 124","Zoë Ng",y@x.edu,Submitted,,20.00\n'
        '"Participant 125","Bo Kim",b@x.edu,"No submission",,20.00\n',
    ),
    "Moodle gradebook": (
        "123",
        "90",
        '"First name","Last name","ID number","Email address","Quiz: One (Real)",'
        '"Assignment: Maze (Real)","Course total (Real)","Last downloaded from this course"\n'
        "Zoë,Ng,007,z@x.edu,1.50,@,1.50,1790000000\nBo,Kim,008,b@x.edu,-,-,-,1790000000\n",
    ),
    "Canvas": (
        "123",
        "45",
        "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7),Maze (8),Current Score\r\n"
        ",,,,,,Manual Posting,\r\n    Points Possible,,,,,10.00,50.00,(read only)\r\n"
        '"Ng, Zoë",123,007,zng,A,9.00,@,90\r\n"Ng, Zoë",124,009,zng2,A,,,\r\n'
        '"Kim, Bo",125,008,bk,A,=1,,\r\n"Student, Test",9,,x,A,,,',
    ),
    "Blackboard": (
        "zng",
        "90",
        '\ufeff"Last Name","First Name","Username","Total [Total Pts: up to 100 Score] |1",'
        '"Project [Total Pts: 100 Score] |4412"\r\n'
        '"Ng","Zoë","zng","","@"\r\n"Kim","Bo","bk","",""\r\n',
    ),
    "Brightspace": (
        "55-4412",
        "9",
        "OrgDefinedId,Username,Last Name,First Name,"
        "Maze Points Grade <Numeric MaxPoints:10 Weight:5>,End-of-Line Indicator\r\n"
        "#007,#zng,Ng,Zoë,@,#\r\n#008,#bk,Kim,Bo,,#\r\n",
    ),
}


def row(name="Zoë Ng", platform_id="", score=90, **more):
    facts = {"student": name, "name": name, "header": "", "platform_id": platform_id}
    blank = {"set_apart": "", "items": [], "diagnosis": None, "notes": [], "feedback_prefix": ""}
    return facts | blank | {"score": score, "suggested": score} | more


def filled(text, rows, encoding="utf-8"):
    book = Gradebook(text.replace("@,", ",").replace('@"', '"').encode(encoding))
    return book.filled(rows, book.likely_column(), 100)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le"])
@pytest.mark.parametrize("name", BOOKS)
def test_one_cell_changes_and_every_other_byte_stays(name, encoding):
    platform_id, grade, text = BOOKS[name]
    if encoding != "utf-8":
        text = "\ufeff" + text.removeprefix("\ufeff")
    data, said = filled(text, [row(platform_id=platform_id), row("Cy Roy", "777")], encoding)
    assert data == re.sub('@(?=[,"])', grade, text).encode(encoding)
    assert said[0].endswith(f"for {name.split()[0]}.")
    assert "Not filled in: Cy Roy" in said[-2] and "Kim" in said[-1] and "Test" not in said[-1]


def test_bytes_that_are_not_utf_8_come_back_as_they_were():
    text = BOOKS["Canvas"][2]
    assert filled(text, [row(platform_id="123")], "cp1252").data == text.replace("@", "45").encode(
        "cp1252"
    )


def test_a_gradebook_that_a_spreadsheet_has_saved_again():
    text = "ID;Student;Section;Maze (8)\n;Points\xa0Possible;;15,00\n123.0;Ng, Zoë;A;\n"
    assert filled(text, [row(platform_id="123")]).data.decode() == text.replace("A;", "A;13,5")


def test_nothing_is_guessed():
    worksheet, by_name = BOOKS["Moodle worksheet"][2], BOOKS["Brightspace"][2]
    for text, rows in [
        (worksheet, [row()]),  # a namesake, with no ID
        (worksheet, [row(platform_id="123", score=None)]),
        (by_name, [row(platform_id="1-1"), row(platform_id="2-1")]),
        (by_name, [row("Zoë Q Ng-Li")]),
    ]:
        assert filled(text, rows).said[0].startswith("Filled in 0 of")
    assert Gradebook(BOOKS["Canvas"][2].replace("Maze", "Essay").encode()).likely_column() is None


def test_extra_credit_is_cut_where_moodle_would_refuse_it():
    data, said = filled(BOOKS["Moodle worksheet"][2], [row(platform_id="123", score=105)])
    assert b",20,20.00" in data and "extra credit is cut" in said[1]


@pytest.mark.parametrize(("data", "said"), [(b"PK\3\4", "workbook"), (b"Name,Mark", "is not an")])
def test_what_is_no_gradebook_is_named(data, said):
    with pytest.raises(MazeError, match=said):
        Gradebook(data)


def test_feedback_is_named_as_each_platform_reads_it():
    """Moodle's rule is in feedback/file/importziplib.php, and Canvas's in models/assignment.rb."""
    named = moodle, canvas, brightspace, blackboard
    paths = [f"all.zip/{[*each('Ann Lee', 12, {'a.cpp': ''})][-1]}" for each in named]
    rows = [row("Ann Lee", feedback_prefix=feedback_prefix(path)) for path in paths]
    names = ZipFile(BytesIO(feedback_zip(rows))).namelist()
    assert names[0].split("_", 4)[1:] == ["12", "assignsubmission", "file", "/feedback.html"]
    assert [part for part in names[1].split("_") if part.isdigit()] == ["12", "77"]
    assert names[2:] == [
        "12-4412 - Ann Lee - Oct 1, 2026 115 PM/feedback.html",
        "Ann Lee/feedback.html",
    ]


def test_feedback_has_the_working_a_picture_and_only_text_from_people():
    diagnosis = {"kind": "cycle", "message": "<i>", "maze": "loop", "text": "#####\n#S F#\n#####\n"}
    page = feedback(
        row(
            "<b>",
            comment="<script>",
            items=[{"points": -20, "reason": "No struct."}],
            diagnosis=diagnosis | {"marks": [[1, 2]], "cell": [1, 2]},
        )
    )
    assert not re.search("<(b|i|script)>", page) and "<td>-20<td>No struct." in page
    assert ElementTree.fromstring(re.search("<svg.*</svg>", page, re.S)[0])[0].text.endswith(
        "“loop”"
    )
