"""Listings, stepping, the tree, overlays and lessons."""

import pytest
from playwright.sync_api import expect

from browser import LECTURE_ANSWER, PHONE
from oracles import room

LIT = {
    "Python": ["def solve(", "return False", "return True", "mark_path("],
    "Pseudocode": ["to solve(", "return failure", "return success", "mark (row, col)"],
    "C++": ["bool solve(", "return false", "Base case: the finish", "markPath("],
    "Java": ["boolean solve(", "return false", "Base case: the finish", "markPath("],
    "Ada": ["procedure Solve", "a dead end", "Success := True", ":= 'X'"],
    "Engine": ["record(CALL", "record(DEAD_END", "record(FOUND", "record(FOUND"],
}


@pytest.fixture
def app(started):
    return started.reset()


def test_each_language_lights_the_line_of_the_step_and_fits(app, new_app):
    for language, lines in LIT.items():
        app.language.select_option(label=language)
        expect(app.page.locator("#source")).to_contain_text(lines[0])
        for step, line in zip((9, 10, 25, 26), lines, strict=True):
            app.timeline.fill(str(step))
            expect(app.lit).to_contain_text(line)
    app.language.select_option(label="Python")
    app.choose("bfs")
    expect(app.page.locator("#source")).to_contain_text("not in came_from")  # the widest line
    assert app.page.locator("#source").evaluate("box => box.scrollWidth <= box.clientWidth")
    app.language.select_option(label="Java")
    app.press("Copy link")
    expect(app.page.locator("#toast")).to_contain_text("copied")
    expect(new_app().open(app.page.url).page.locator("#source")).to_contain_text("ArrayDeque")


def test_stepping_by_line_over_and_out(app):
    app.timeline.fill("7")
    app.press("By line", *["Step"] * 4)
    expect(app.sentence).to_have_text("Refused: (1, 8) is a wall.")
    expect(app.lit).to_contain_text("not in tried")
    expect(app.timeline).to_have_value("7")
    top = app.page.locator("#memory .lit")
    expect(top).to_contain_text("solve(1, 7) r=1 c=8")
    expect(top.locator(".tried")).to_have_text(["right"])
    app.press(*["Back"] * 5)
    expect(app.sentence).to_contain_text("call again for (1, 7)")
    app.press("Step over")
    expect(app.sentence).to_have_text("The call for (1, 7) has come back with True.")
    app.press("By line")
    app.timeline.fill("9")
    app.press("Step out")
    expect(app.page.locator("#memory .returned")).to_have_text("solve(2, 8) returned False")
    expect(app.sentence).to_contain_text("Dead end at (2, 8)")


def test_play_stops_at_breakpoints(app):
    app.page.get_by_label("Speed").fill("6")
    app.press("Break at line 13")
    app.view()
    app.press("Break at a cell")
    app.click(5, 3)
    for step in "10", "17", "21":
        app.press("Play")
        expect(app.button("Play")).to_be_visible()
        expect(app.timeline).to_have_value(step)
    app.press("Break at line 13", "Break at line 11", "Play")
    expect(app.lit).to_have_text("return True")
    expect(app.sentence).to_have_text("Pass the success back to the caller.")


def test_frames_cells_and_the_tree_point_at_each_other(app):
    app.view()
    app.page.get_by_role("checkbox", name="Recursion tree").check()
    app.page.keyboard.press("Escape")
    app.timeline.fill("12")
    boxes = app.page.locator("#tree button:visible")
    expect(boxes).to_have_text(["(1, 1)8 calls", "(2, 8)1 call", "(3, 7)2 calls"])
    boxes.nth(1).click()
    expect(app.timeline).to_have_value("9")
    app.page.locator("#memory").get_by_text("solve(1, 7)").hover()
    assert app.stage("stage.pointed") == 2 * 15 + 8
    app.page.mouse.move(*app.place(1, 2))
    expect(app.page.locator("#memory .pointed")).to_contain_text("solve(1, 2)")
    app.solve(room(49), "2207 cells")
    expect(boxes).to_have_text(["(1, 1)2209 calls"])


def test_a_heuristic_and_an_overlay_reach_links_and_compare(app, new_app):
    app.choose("astar")
    app.page.get_by_label("Heuristic").select_option(label="Euclidean")
    app.page.get_by_label("Weight").fill("1.5")
    app.page.keyboard.press("Enter")
    app.says("not guaranteed shortest")
    plain = app.picture()
    app.view()
    app.page.get_by_label("Overlay").select_option("f")
    app.press("Copy link")
    expect(app.page.locator("#toast")).to_contain_text("copied")
    other = new_app().open(app.page.url, "not guaranteed shortest")
    assert other.picture() != plain
    other.tab("Compare", "race")
    other.page.get_by_label("Search 1").select_option("astar")
    other.page.get_by_label("Weight 1").fill("2.5")
    other.page.keyboard.press("Enter")
    expect(other.page.locator("figcaption").first).to_contain_text("2.5: not guaranteed")
    other.press("Copy link")
    expect(other.page.locator("#toast")).to_contain_text("copied")
    app.page.goto(other.page.url)
    expect(app.page.get_by_label("Weight 1")).to_have_value("2.5")


def test_a_clicker_runs_a_lesson_and_a_link_opens_any_stop(new_app, site):
    app = new_app().open(site + "#v=1&lesson=lecture&stop=4", "Is there a way")
    expect(app.timeline).to_have_value("8")
    app.page.keyboard.press("PageDown")
    app.says("Which cell comes next?")
    app.click(2, 8)
    app.says("Yes, (2, 8).")
    for stop, step in (6, 9), (7, 10), (8, 11), (9, 15), (10, 24), (11, 44):
        assert "18 cells" not in app.page.locator("body").inner_text()
        app.page.keyboard.press("PageDown")
        expect(app.page.locator("#lesson-title")).to_have_text(f"The lecture, {stop} of 13")
        expect(app.timeline).to_have_value(str(step))
    app.says(LECTURE_ANSWER)
    app.page.keyboard.press("PageUp")
    expect(app.timeline).to_have_value("24")
    app.page.goto(site + "#v=1&lesson=loops&stop=5")
    app.says("two laps")
    app.page.reload()
    app.says("two laps")
    app.page.goto(site + "#v=1&lesson=three-searches&stop=8")
    expect(app.page.locator("canvas")).to_have_count(3)
    expect(app.page.locator("#entrants td.number").first).to_be_hidden()


def test_a_course_has_its_own_language_and_lessons(new_app, site):
    course = 'language = "ada"\nhide_listings = ["bfs"]\nlessons = ["mine.toml"]'
    lesson = 'title = "Mine"\n[[stops]]\ntext = "Go."\nmaze = "static/mazes/loops.txt"\nstep = 999'
    app = new_app()
    app.page.route("**/course.toml", lambda route: route.fulfill(body=course))
    app.page.route("**/mine.toml", lambda route: route.fulfill(body=lesson))
    app.open(site)
    expect(app.page.locator("#source")).to_contain_text("procedure Solve")
    app.choose("bfs")
    expect(app.page.locator("#listing-note")).to_have_text("This course hides that listing.")
    expect(app.page.locator("#source")).to_be_empty()
    app.page.get_by_label("Lessons").select_option(label="Mine")
    expect(app.page.locator("#banner")).to_contain_text("mine.toml, stop 1: step is 999")


def test_on_a_phone_the_lit_line_and_top_frame_are_by_the_controls(new_app, site):
    app = new_app(**PHONE).open(site)
    app.press("Step", "Step")
    glance = app.page.locator("#glance")
    expect(glance).to_have_text("def solve(row, col):solve(1, 2), depth 2")
    expect(glance).to_be_in_viewport(ratio=1)
