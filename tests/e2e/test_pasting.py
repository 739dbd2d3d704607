"""Pasting and typing in the Maze box."""

import pytest
from playwright.sync_api import expect

from oracles import DOUBTFUL, LECTURE, drawn

OWN = drawn("#######/#S    #/# ### #/#   # #/# ### #/#   #F#/#######")


@pytest.fixture
def app(started):
    return started.reset()


def paste_at(app, caret, text):
    app.page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
    app.text.evaluate("(box, at) => (box.focus(), box.setSelectionRange(at, at))", caret)
    app.page.keyboard.press("ControlOrMeta+v")


@pytest.mark.parametrize("text", [LECTURE, "maze = [[0, 1],\n [0, 0]]", drawn("001/100/110")])
def test_a_second_whole_maze_replaces_the_first_and_undo_brings_it_back(app, text):
    app.solve(OWN, "7 cells")
    paste_at(app, 16, text)
    expect(app.text).to_have_value(text)
    app.page.keyboard.press("ControlOrMeta+z")
    expect(app.text).to_have_value(OWN)


def test_rows_that_fit_are_pasted_among_the_others(app):
    app.solve(OWN, "7 cells")
    paste_at(app, 16, drawn("# ### #/# # # #/# ### #"))
    app.says("10 cells")


def test_undo_takes_back_only_the_slip(app):
    app.solve("", "Paste a maze")
    typed = "#####\n#S  #\n#  F#\n#####"
    app.text.press_sequentially(typed + "q")
    app.page.keyboard.press("ControlOrMeta+z")
    expect(app.text).to_have_value(typed)
    app.says("2 cells")
    app.page.keyboard.press("ControlOrMeta+y")
    expect(app.text).to_have_value(typed + "q")


def test_much_typing_pushes_no_whole_maze_out_of_undo(app):
    app.solve(OWN, "7 cells")
    first = app.page.evaluate(
        """async () => {
            const { change, settings } = await import("./static/js/settings.js");
            for (let n = 0; n < 600; n++) change({ text: `typed ${n}` }, "typing");
            while (settings.text.startsWith("typed")) document.querySelector("#undo").click();
            return settings.text;
        }"""
    )
    assert first == OWN


def test_a_typed_start_takes_the_place_of_a_clicked_one(app):
    app.solve(OWN.replace("S", " "), "7 cells")
    app.page.locator("#reading").click()
    app.press("Place start")
    app.click(1, 5)
    app.says("(4 moves)")
    app.solve(OWN.replace("S", " ").replace("#   # #", "#   #S#"), "(2 moves)")


def test_terrain_is_still_terrain_after_three_cells_change(app):
    app.text.fill(drawn("########/#S555 F#/#2#4#6##/########"))
    app.press("Digits are costs")
    app.says("cost 17")
    app.solve(drawn("########/#S155 F#/#3#4#7##/########"), "cost 13")


def test_a_guess_stands_out_and_its_other_reading_is_one_click_away(app):
    guess = app.page.locator("#guess")
    app.solve(OWN.replace("#", "%"), "7 cells")
    expect(guess).to_be_hidden()
    app.solve(drawn("S001/1101/100F"), "(5 moves), if the maze was read rightly")
    expect(guess).to_contain_text("This is a guess")
    app.press("Walls are 0")
    app.says("no solution")
    expect(guess).to_be_hidden()


def test_the_focus_goes_to_play_after_an_answer(app):
    app.text.fill(DOUBTFUL)
    app.button("Walls are #").press("Enter")
    expect(app.button("Play")).to_be_focused()


def test_resize_during_a_question_keeps_the_maze(app):
    app.tab("Draw")
    expect(app.page.locator("#resize-rows")).not_to_have_value("")
    app.solve(DOUBTFUL, "floor or wall")
    app.press("Resize")
    expect(app.page.locator("#toast")).to_contain_text("floor or wall")
    expect(app.text).to_have_value(DOUBTFUL)
