"""What a student has written or dropped in the Your code tab is never lost."""

import pytest
from playwright.sync_api import expect

from browser import PHONE
from oracles import LECTURE

THREE = {"main.cpp": '#include "a.h"\nint main() {}', "a.cpp": "int a;", "a.h": "extern int a;"}


@pytest.fixture
def tab(app):
    app.tab("Your code", "Press Run")
    return app


def has_files(tab, names):
    expect(tab.page.locator("#other-files button:first-child")).to_have_text(list(names))


def test_each_language_keeps_its_draft(tab):
    tab.write_code("# mine")
    tab.page.get_by_label("C or C++").check()
    expect(tab.code).to_contain_text("int maze_Solver(char previousDirection, int X, int Y)")
    tab.page.reload()
    tab.says("Press Run")
    tab.page.get_by_label("Python", exact=True).check()
    expect(tab.code).to_have_text("# mine")


def test_a_file_dropped_again_is_updated_and_another_program_can_be_undone(tab):
    tab.open_program(THREE)
    tab.drop(tab.canvas, "main.cpp", b"int main() { return 1; }")
    expect(tab.code).to_have_text("int main() { return 1; }")
    has_files(tab, THREE)
    tab.drop(tab.canvas, "other.cpp", b"int main() { return 2; }")
    has_files(tab, [])
    tab.press("Restore the replaced draft")
    expect(tab.code).to_have_text("int main() { return 1; }")
    has_files(tab, THREE)


@pytest.mark.parametrize("how", ["pasted", "dropped"])
def test_code_in_the_other_language_keeps_both_drafts(tab, how):
    tab.write_code("import mine")
    tab.drop(tab.canvas, "main.cpp", THREE["main.cpp"].encode())
    expect(tab.code).to_contain_text("int main")
    tab.drop(tab.canvas, "a.h", b"")
    has_files(tab, ["main.cpp", "a.h"])
    if how == "pasted":
        tab.write_code("import theirs")
    else:
        tab.drop(tab.canvas, "main.py", b"import theirs")
    expect(tab.page.get_by_label("Python", exact=True)).to_be_checked()
    has_files(tab, [])
    tab.press("Restore the replaced draft")
    expect(tab.code).to_have_text("import mine")
    tab.page.get_by_label("C or C++").check()
    expect(tab.code).to_contain_text("int main")
    has_files(tab, ["main.cpp", "a.h"])


def test_a_dropped_log_is_the_log_and_stays(tab):
    log, side = (
        tab.page.get_by_label("What your program printed"),
        tab.page.get_by_label("Any lang"),
    )
    side.check()
    tab.drop(log, "log.txt", b"1 1\n1 2\n")
    tab.says("the log ends here")
    tab.page.reload()
    tab.says("Paste what your program printed")
    expect(side).to_be_checked()
    expect(log).to_have_value("1 1\n1 2\n")
    expect(tab.text).to_have_value(LECTURE)


def test_classic_mistakes_can_be_read_on_any_screen(tab):
    for size in {"width": 1280, "height": 720}, PHONE["viewport"]:
        tab.page.set_viewport_size(size)
        assert tab.page.get_by_label("Classic mistakes").bounding_box()["width"] > 170
