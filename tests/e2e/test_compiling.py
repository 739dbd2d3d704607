"""C and C++ in the page."""

import pytest
from playwright.sync_api import expect

from mazetrace.assignment.suite import open_room
from mazetrace.diagnosis.cpp_mistakes import PLAIN

from browser import LECTURE_ANSWER, App, build, serving
from student_programs import PROGRAMS, WORKING, expected

USUAL = (PROGRAMS / "cpp/usual.cpp").read_text()


@pytest.fixture(scope="module")
def warm(browser, site):
    """One page for many tests, as the compiler is slow to start."""
    context = browser.new_context(service_workers="block")
    app = App(context.new_page()).open(site)
    app.tab("Your code", "Press Run")
    app.lecture = app.text.input_value()
    yield app
    context.close()


@pytest.fixture
def lab(warm):
    set_maze(warm, warm.lecture.replace("+", "S"))
    warm.page.get_by_label("Program files").set_input_files(PROGRAMS / "cpp/usual.cpp")
    expect(warm.page.get_by_label("C or C++")).to_be_checked()
    return warm


def set_maze(lab, text):
    lab.solve("no maze", "")
    lab.solve(text, "Press Run")


def open_case(lab, case):
    set_maze(lab, (PROGRAMS / (case["maze"] or "mazes/handout.txt")).read_text())
    lab.page.get_by_label("Program files").set_input_files([PROGRAMS / n for n in case["files"]])
    lab.page.get_by_label("Arguments").fill(" ".join(case.get("args", [])))
    lab.page.get_by_label("Typed input").fill(case.get("stdin", ""))
    lab.page.wait_for_timeout(300)


def test_sample_programs_are_judged_as_on_the_command_line(lab):
    cases = expected(".c", ".cpp")
    for case in cases["correct"] + cases["faulty"]:
        open_case(lab, case)
        lab.press("Run")
        expect(lab.page.locator("#verdict.bad" if "kind" in case else "#verdict")).to_have_text(
            "" if "kind" in case else "Success"
        )
        if "kind" in case:
            finding = lab.stage("stage.player.run.finding")
            assert finding["kind"] == case["kind"]
            assert not case["lines"] or case["lines"][0] <= finding["line"] <= case["lines"][1]


def test_pasted_code_is_recognised_coloured_and_replayed(lab):
    lab.write_code(WORKING)
    expect(lab.page.get_by_label("Python", exact=True)).to_be_checked()
    lab.run(PLAIN, LECTURE_ANSWER)
    expect(lab.page.get_by_label("C or C++")).to_be_checked()
    lab.press("Go to the search")
    expect(lab.page.locator("#memory .lit")).to_have_text("solve(1, 1)")
    expect(lab.page.locator(".cm-line.lit")).to_have_text("bool solve(int row, int col) {")
    expect(lab.page.locator(".cm-line.lit .type").first).to_have_text("bool")


def test_the_editor_follows_the_run_into_other_files(lab):
    open_case(lab, next(case for case in expected(".cpp")["correct"] if len(case["files"]) > 1))
    lab.press("Run", "Go to the search")
    expect(lab.button("Maze.cpp")).to_have_attribute("aria-pressed", "true")
    expect(lab.page.locator(".cm-line.lit")).to_have_text("bool Maze::findPath(int r, int c)")


def test_a_compile_error_is_written_under_its_line(lab):
    lab.run(USUAL.replace("pathLength++;", "pathLength++"), "Line 30: a semicolon is missing")
    wrong = lab.page.locator(".cm-line.wrong")
    expect(wrong).to_contain_text("pathLength++")
    assert wrong.get_attribute("data-error").startswith("a semicolon is missing")


def test_the_browsers_stack_holds_the_deepest_maze(lab):
    set_maze(lab, open_room(49).text())
    lab.run((PROGRAMS / "cpp/column_first.cpp").read_text(), "Correct: 2207 cells")


def test_a_program_that_wants_a_size_line_passes_the_suite(lab):
    open_case(lab, next(case for case in expected(".cpp")["correct"] if "stdin" in case))
    lab.press("Test")
    lab.says("Passed 14 of 14")
    lab.page.get_by_label("Typed input").fill("")


def test_the_next_run_works_after_an_unruly_one(lab):
    def first(statement):
        return USUAL.replace("int main() {", "int main() {" + statement)

    lab.run(first("for (;;) new char[1 << 20];"), "ran out of memory")
    lab.run(first("for (;;) cout << string(9999, 'x');"), "wrote so much")
    lab.run(first("for (;;);"), "Running")
    lab.press("Stop")
    lab.says("was stopped here")
    lab.run(USUAL, LECTURE_ANSWER)


def test_each_language_keeps_its_draft(app):
    app.tab("Your code", "Press Run")
    editor = app.page.get_by_label("Code", exact=True)
    app.write_code("# mine")
    app.page.get_by_label("C or C++").check()
    expect(editor).to_contain_text("int maze_Solver(char previousDirection, int X, int Y)")
    app.page.reload()
    app.says("Press Run")
    app.page.get_by_label("Python", exact=True).check()
    expect(editor).to_have_text("# mine")


def test_the_compiler_comes_on_first_use_resumes_and_then_works_offline(new_app, site):
    app, asked = new_app(service_workers="allow"), []
    context = app.page.context
    context.on("request", lambda request: asked.append(request.url))
    app.open(site).tab("Your code", "Press Run")
    app.page.evaluate("navigator.serviceWorker.ready.then(() => true)")
    assert not [url for url in asked if "/clang/" in url]
    context.route("**/clang/*-2.bin", lambda route: route.abort())
    app.run(PLAIN, "did not arrive whole")
    context.unroute("**/clang/*-2.bin")
    asked.clear()
    app.press("Try again")
    app.says(LECTURE_ANSWER)
    assert not [url for url in asked if url.endswith(("-0.bin", "-1.bin"))]
    context.set_offline(True)
    app.page.reload()
    app.says("Press Run")
    app.press("Run")
    app.says(LECTURE_ANSWER)


def test_a_course_can_leave_the_compiler_out(new_app, tmp_path):
    (tmp_path / "course.toml").write_text("compiler = false")
    build(tmp_path / "site", "--course", tmp_path / "course.toml")
    assert not list(tmp_path.glob("site/**/clang/*"))
    with serving(tmp_path / "site") as url:
        app = new_app().open(url)
        app.tab("Your code", "Press Run")
        app.run(PLAIN, "leaves out the C and C++ compiler")
