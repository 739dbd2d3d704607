from io import BytesIO
from zipfile import ZipFile

from playwright.sync_api import expect

from mazetrace.course.class_set import class_set
from mazetrace.course.roster import Student

from oracles import LECTURE, solved, with_marks

RIGHT = solved(LECTURE)


def test_a_folder_is_marked_sorted_shown_and_exported(app, tmp_path):
    answers = {
        "Zoë &amp;": RIGHT.encode("utf-16"),
        "=bo": with_marks(RIGHT, [(2, 8)]).encode(),
        "cy": b"\x89PNG",
    }
    for student, data in answers.items():
        (tmp_path / student).mkdir()
        (tmp_path / student / "solvedMaze.txt").write_bytes(data)
    app.tab("Check", "Choose the submissions")
    app.upload("Choose a folder", tmp_path)
    app.says("Marked 3: 1 correct, 1 unreadable, 1 wrong")
    app.press("Verdict")
    expect(app.page.locator("#result-rows button")).to_have_text(["Zoë &amp;", "cy", "=bo"])
    app.press("=bo")
    expect(app.sentence).to_contain_text("A dead end is left marked at (2, 8).")
    assert app.stage("stage.player.run.flagged") == [3 * 15 + 9]
    sheet = app.download("Download CSV")[1].decode()
    assert sheet.startswith("\ufeff") and "\n'=bo," in sheet and "\nZoë &amp;," in sheet


def test_one_pasted_answer_is_checked(app):
    app.tab("Check", "Choose the submissions")
    app.press("Paste one")
    app.page.get_by_label("Submission", exact=True).fill(RIGHT)
    expect(app.sentence).to_contain_text("shortest on this maze")


def test_from_roster_to_marked_class(app):
    app.tab("Assign")
    app.page.get_by_label("Roster").fill("Zoë Ng\nLi Wei\nBo Ek\nbo ek")
    app.page.get_by_label("Secret").fill("a long phrase")
    app.press("Make the class set")
    expect(app.page.locator("#assign-problem")).to_contain_text("also on line 3")
    app.page.get_by_label("Roster").fill("Zoë Ng\nLi Wei\nBo Ek")
    app.press("Make the class set")
    handouts = ZipFile(BytesIO(app.download("Download the folders to hand out")[1]))
    key = app.download("Download key.csv")[1]
    files = {name: handouts.read(name).decode() for name in handouts.namelist()}
    native = class_set([*map(Student, ["Zoë Ng", "Li Wei", "Bo Ek"])], "a long phrase")
    assert {**files, "key.csv": key.decode()} == native

    returned = BytesIO()
    with ZipFile(returned, "w") as archive:
        for student in "Zoë Ng", "Li Wei":
            name = f"{student}_12_assignsubmission_file_/solvedMaze.txt"
            archive.writestr(name, solved(files["students/Zoë Ng/Maze.txt"]))
    app.tab("Check", "Choose the submissions")
    app.upload("Use a class set", {"key.csv": key})
    expect(app.page.locator("#against")).to_contain_text("class set of 3")
    app.upload("Choose files", {"all.zip": returned.getvalue()})
    app.says("1 correct, 1 wrong")
    expect(app.sentence).to_contain_text("given to Zoë Ng")
    expect(app.page.locator("#absent")).to_have_text("No submission from: Bo Ek")
