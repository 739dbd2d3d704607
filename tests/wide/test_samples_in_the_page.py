"""Every sample program, in the page. tests/unit runs the same ones natively."""

import pytest
from playwright.sync_api import expect

from student_programs import PROGRAMS, expected

CASES = expected(".py", ".c", ".cpp")


@pytest.mark.parametrize(
    "case", CASES["correct"] + CASES["faulty"], ids=lambda case: case["files"][0]
)
def test_a_sample_is_judged_as_on_the_command_line(coding, case):
    coding.set_maze((PROGRAMS / (case["maze"] or "mazes/handout.txt")).read_text())
    coding.set_inputs(" ".join(case.get("args", [])), case.get("stdin", ""))
    paths = [PROGRAMS / name for name in case["files"]]
    coding.open_program({path.name: path.read_text(encoding="utf-8") for path in paths})
    coding.press("Run")
    expect(coding.page.locator("#verdict.bad" if "kind" in case else "#verdict")).to_have_text(
        "" if "kind" in case else "Success"
    )
    if "kind" in case:
        finding = coding.stage("stage.player.run.finding")
        assert finding["kind"] == case["kind"]
        assert not case["lines"] or case["lines"][0] <= finding["line"] <= case["lines"][1]
