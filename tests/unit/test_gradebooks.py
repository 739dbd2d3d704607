"""Gradebooks and feedback, laid out as each platform exports and takes them."""

import re
import tarfile
from io import BytesIO
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest

from mazetrace import MazeError
from mazetrace.classroom.gradebooks.gradebook import Gradebook
from mazetrace.classroom.gradebooks.layout import Picks
from mazetrace.classroom.grading.feedback import advice_on_uploading, feedback, feedback_zip
from mazetrace.classroom.submissions.archives import File
from mazetrace.classroom.submissions.platforms import feedback_prefix
from mazetrace.classroom.submissions.programs import programs_in

from platforms import blackboard, brightspace, canvas, moodle, zipped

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
    return book.filled(rows, book.choose_column().label, 100)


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


def test_a_markdown_fence_is_no_student():
    text = BOOKS["Moodle gradebook"][2]
    assert filled(f"```csv\n{text}```\n", [row()]).said == filled(text, [row()]).said


def test_nothing_is_guessed():
    worksheet, by_name = BOOKS["Moodle worksheet"][2], BOOKS["Brightspace"][2]
    for text, rows in [
        (worksheet, [row()]),  # a namesake, with no ID
        (worksheet, [row(platform_id="123", score=None)]),
        (by_name, [row(platform_id="1-1"), row(platform_id="2-1")]),
        (by_name, [row("Zoë Q Ng-Li")]),
    ]:
        assert filled(text, rows).said[0].startswith("Filled in 0 of")
    assert (
        Gradebook(BOOKS["Canvas"][2].replace("Maze", "Essay").encode()).choose_column().label
        is None
    )


def test_extra_credit_is_cut_where_moodle_would_refuse_it():
    data, said = filled(BOOKS["Moodle worksheet"][2], [row(platform_id="123", score=105)])
    assert b",20,20.00" in data and "extra credit is cut" in str(said)


@pytest.mark.parametrize(
    ("data", "said"), [(b"PK\3\4", "workbook"), (b"Name,Mark", "is not a gradebook")]
)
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


def sent(named, name, number, file="a.cpp", **more):
    """A row as grading makes it from a platform's zip."""
    [entry], _ = programs_in(uploaded(named(name, number, {file: "int main() {}"})))
    facts = {"files": entry.paths, "feedback_prefix": entry.feedback_prefix}
    return row(entry.name, entry.platform_id, **facts | more)


def uploaded(members):
    data = zipped(members)
    return [File("all.zip", len(data), lambda: data, chosen=True)]


TEAMS = (
    "Identifier,Full name,Status,Group,Grade,Maximum Grade\n"
    "Participant 1,Ann Lee,,Team_B,{},100\nParticipant 2,Bo Kim,,A,{},100\n"
    "Participant 3,Cy Roy,,A,{},100\nParticipant 4,Di Orr,,Default group,{},100\n"
)


def test_every_member_of_a_moodle_group_gets_its_score():
    """get_student_prefix in mod/assign/classes/downloader.php gives the group's name and ID."""
    rows = [sent(moodle, "A", 1, score=70), sent(moodle, "Team B", 2, score=80)]
    assert filled(TEAMS.format(*[""] * 4), rows).data.decode() == TEAMS.format(80, 70, 70, "")


@pytest.mark.parametrize("team", ["A", "Team B", "第一组", "Lee", "1"])
def test_a_groups_id_is_never_taken_for_a_participants(team):
    text = TEAMS.replace("Group", "Other").format(*[""] * 4)
    data, said = filled(text, [sent(moodle, team, 1)])
    assert data.decode() == text and "name its members" in str(said)


@pytest.mark.parametrize("team", ["Team 1", "Zoë Ng Kim"])
def test_a_canvas_group_is_asked_about_and_can_be_named(team):
    """lib/content_zipper.rb gives it the group's name, and the ID of one member."""
    text, group = BOOKS["Canvas"][2].replace("=1", ""), sent(canvas, team, 123)
    assert filled(text, [group]).said[0].startswith("Filled in 0 of 3")
    data, said = filled(text, [group | {"students": ["Ng, Zoë (123)", "Bo Kim"]}])
    assert data.decode().count(",45,") == 2 and "is a group: Ng, Zoë (123); Kim, Bo" in str(said)


def test_an_id_from_another_platform_is_not_looked_up():
    data, _ = filled(TEAMS.format(*[""] * 4), [sent(canvas, "Bo Kim", 1)])
    assert data.decode() == TEAMS.format("", 90, "", "")


def test_a_match_by_hand_wins_over_one_by_name():
    rows = [sent(moodle, "Ann Lee", 1), row("annie", score=5, students=["Ann Lee"])]
    assert filled(TEAMS.format(*[""] * 4), rows).data.decode() == TEAMS.format(5, "", "", "")


def test_canvas_with_names_in_two_columns_and_an_excused_student():
    """The headings and EX are those of lib/gradebook_exporter.rb."""
    text = (
        "LastName,FirstName,ID,SIS Login ID,Section,Maze (8)\n    Points Possible,,,,,50.00\n"
        "Lee,Ann,1,al,A,{}\nKim,Bo,2,bk,A,EX\nStudent,Test,9,x,A,\n"
    )
    data, said = filled(text.format(""), [sent(canvas, "Ann Lee", 1), sent(canvas, "Bo Kim", 2)])
    assert data.decode() == text.format(45)
    assert said[0].startswith("Filled in 1 of 2") and "“EX” is kept" in said[-1]


@pytest.mark.parametrize(
    ("most", "grade"), [("1,000", 900), ("1.000,00", 900), ("2,5", 2.25), ("1.000", 90)]
)
def test_a_maximum_as_any_country_writes_it(most, grade):
    text = BOOKS["Blackboard"][2].replace("Pts: 100", f"Pts: {most}")
    data, said = filled(text, [row(platform_id="zng")])
    assert f'"{grade}"' in data.decode() and ("not scaled" in said[1]) == (most == "1.000")


def test_windows_1252_is_matched_by_id_or_else_named():
    text = BOOKS["Canvas"][2].replace("Ng, Zoë", "Müller, Zoë")
    assert (
        filled(text, [sent(canvas, "Zoë Müller", 123)], "cp1252").said[0].startswith("Filled in 1")
    )
    assert "Save it as CSV UTF-8" in filled(BOOKS["Brightspace"][2], [row()], "cp1252").said[1]


def test_the_columns_of_a_gradebook_in_another_language_are_picked():
    text = (
        "ID;Vollständiger Name;Gruppe;Bewertung;Bestwertung\nTeilnehmer/in1;Li Wei;;{};15,00\n"
        "Teilnehmer/in2;Li Wei;;{};15,00\nTeilnehmer/in3;Bo Kim;Rot;{};15,00\n"
    )
    book = Gradebook(
        text.format("", "", "").encode(), Picks(["Vollständiger Name"], "ID", "Gruppe", 15)
    )
    rows = [sent(moodle, "Li Wei", 2), sent(moodle, "Rot", 1, score=100)]
    assert book.filled(rows, "Bewertung", 100).data.decode() == text.format("", "13,5", 15)


def test_canvas_gets_feedback_of_the_kind_that_was_handed_in():
    """models/assignment.rb, in infer_comment_context_from_filename, gives it that file's name."""
    source, paths = (
        sent(canvas, "Ann Lee", 1, comment="<b>"),
        ["kimbo_2_9_a.zip/a.c", "roycy_3_9_a.tgz/a.c"],
    )
    packed = [row(files=[path], feedback_prefix=feedback_prefix(path)) for path in paths]
    made = ZipFile(BytesIO(feedback_zip([source, *packed])))
    text, in_zip, in_tar = map(made.read, made.namelist())
    assert text.decode() == "leeann: 90\n\n<b>\n"
    assert ZipFile(BytesIO(in_zip)).namelist() == ["feedback.html"]
    with tarfile.open(fileobj=BytesIO(in_tar)) as archive:
        assert archive.getnames() == ["feedback.html"]


def blackboard_book(columns):
    """Takes the cells of Ann and of Bo, by heading."""
    lines = [["Last Name", "First Name", "Username", *columns]]
    for at, student in enumerate([["Lee", "Ann", "al"], ["Kim", "Bo", "bk"]]):
        lines.append([*student, *(cells[at] for cells in columns.values())])
    return Gradebook("\n".join(map(",".join, lines)).encode())


QUIZ, MAZE, EMPTY = "Quiz 1 [Total Pts: 10 Score]", "Maze [Total Pts: 100 Score]", ["", ""]


@pytest.mark.parametrize(
    ("columns", "chosen"),
    [
        ({QUIZ: ["7", "8"], MAZE: EMPTY}, MAZE),
        ({QUIZ: ["7", "8"], "Maze [Total Pts: 10] |4": EMPTY}, "Maze [Total Pts: 10] |4"),
        ({MAZE: ["Needs Marking", "Needs Grading"]}, MAZE),
        ({QUIZ: ["7", "8"], "Maze [Total Pts: 100 Letter]": EMPTY}, None),
        ({"Lab [Total Pts: 5 Score]": EMPTY, "Maze [Total Pts: Text]": EMPTY}, None),
        ({"Lab [Total Pts: 5 Score]": EMPTY, "Project [Total Pts: 100 Letter]": EMPTY}, None),
        ({"Lab [Total Pts: 5 Score]": ["", "0"]}, None),
        ({QUIZ: EMPTY}, None),
        ({MAZE: ["", "70"], "Lab [Total Pts: 5 Score]": EMPTY}, None),
        ({MAZE: ["B", "B"]}, None),
        ({MAZE: EMPTY, f"Second {MAZE}": EMPTY}, None),
        ({f"Quiz on the {MAZE}": EMPTY, "Project [Total Pts: 100 Score]": EMPTY}, None),
    ],
)
def test_a_column_is_chosen_unasked_only_when_that_is_plain(columns, chosen):
    label, question = blackboard_book(columns).choose_column()
    assert label == chosen and question.endswith("Which column is it?") != bool(chosen)


@pytest.mark.parametrize(
    ("cells", "count"),
    [(["Zu benoten"] * 2, 2), (["INC", "70"], 1), (["EX", "EX"], 0)],
)
def test_a_word_in_every_cell_of_a_named_column_is_no_grade(cells, count):
    book = blackboard_book({MAZE: cells})
    said = book.filled([row("Ann Lee"), row("Bo Kim")], book.choose_column("maze").label, 100).said
    assert said[0].startswith(f"Filled in {count} of 2")


def test_a_grade_that_moodle_has_locked_is_listed():
    """The heading is mod/assign's gradecanbechanged, and offline/locallib.php skips such a row."""
    text = "Identifier,Full name,Grade,Maximum Grade,Grade can be changed\n"
    text += "Participant 1,Ann Lee,,100,No\nParticipant 2,Bo Kim,{},100,Yes\n"
    rows = [sent(moodle, "Ann Lee", 1), sent(moodle, "Bo Kim", 2)]
    data, said = filled(text.format(""), rows)
    assert data.decode() == text.format(90) and said[0].startswith("Filled in 1 of 2")
    assert "Ann Lee, whose grade is locked" in said[-1]
    assert advice_on_uploading(rows) == [said[1]] and "worksheet before" in said[1]


@pytest.mark.parametrize(
    ("mark", "most", "grade"),
    [
        (";", "50.00", "52.5"),
        (";", "50,00", "52,5"),
        (";", "50", "52,5"),
        (",", '"50,00"', '"52,5"'),
    ],
)
def test_the_decimal_point_is_the_files_own(mark, most, grade):
    text = "Student|ID|Section|Maze (8)\nPoints Possible|||{}\nZoë Ng|1|A|{}\n".replace("|", mark)
    assert filled(text.format(most, ""), [row(score=105)]).data.decode() == text.format(most, grade)


@pytest.mark.parametrize("name", ["Student Alpha", "Mary-Jane O'Neil"])
@pytest.mark.parametrize("between", [" - ", "/"])
def test_brightspace_with_no_space_before_the_dash(name, between):
    members = {
        f"104840-170649 - {name}- Oct {day}, 2026 115 PM{between}maze.py": f"print({day})"
        for day in (2, 10)
    }
    [entry], _ = programs_in(uploaded(members))
    assert (entry.student, entry.files) == (name, {"maze.py": "print(10)"})


@pytest.mark.parametrize(
    ("path", "student"),
    [
        ("late/Student Beta/m.py", "Student Beta"),
        ("late/Ann Lee/src/m.py", "Ann Lee"),
        ("Ann Lee/m.py", "Ann Lee"),
        ("Data Structures/alee.py", "alee"),
        ("late/alee/m.py", "alee"),
        ("late/alee.py", "alee"),
        ("Maze Project/alee.py", "alee"),
        ("Autumn Term/Ann Lee.py", "Ann Lee"),
    ],
)
def test_a_lone_program_is_named_by_its_students_folder(path, student):
    [entry], _ = programs_in([File(path, 8, lambda: b"print(1)")])
    assert entry.student == student


def test_a_word_beside_one_student_is_the_instructors_own():
    said = blackboard_book({MAZE: ["Plagiarism", ""]}).filled([row("Ann Lee")], MAZE, 100).said
    assert "Not filled in: Ann Lee, whose “Plagiarism” is kept." in said


def test_grades_that_are_replaced_are_counted():
    book = Gradebook(BOOKS["Canvas"][2].replace("@", "12").encode())
    assert "are replaced: 1." in str(book.filled([row(platform_id="123")], "Maze (8)", 100).said)


def test_extra_credit_is_kept_with_a_warning_where_the_platform_is_unknown():
    book = Gradebook(b"Who,Maze\nZo\xc3\xab Ng,\n", Picks(["Who"], None, None, 20))
    data, said = book.filled([row(score=105)], "Maze", 100)
    assert data.endswith(b",21\n") and "puts some above 20" in str(said)
