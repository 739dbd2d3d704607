"""Every program of every sample assignment, from the command and in the page."""

from random import Random

import pytest
from playwright.sync_api import expect

from assignment_samples import NAMES, graded, is_java, programs, toml_of
from browser import build, serving
from filled_starters import outcomes
from random_tables import random_table

SHOWN = {"right": ("#verdict", "Passed"), "wrong": ("#run-notes", "Failed on")}


@pytest.mark.parametrize("seed", [[], ["--seed", "another"]], ids=["public", "seeded"])
@pytest.mark.parametrize("name", NAMES)
def test_from_the_command(name, seed, capsys):
    for label in "right", "wrong":
        for path in programs(name, label):
            [row] = graded(capsys, toml_of(name), path, *seed)
            assert (row["passed"] == row["total"]) == (label == "right"), path
            assert row["score"] is not None and (row["score"] >= 100) == (label == "right"), path


@pytest.mark.parametrize("name", NAMES)
def test_in_the_page(name, new_app, tmp_path):
    build(tmp_path, "--course", toml_of(name))
    with serving(tmp_path) as url:
        app = new_app().open(url)
        app.tab("Your code", "Press Run")
        for label, (place, said) in SHOWN.items():
            for path in (path for path in programs(name, label) if not is_java(path)):
                app.open_program({path.name: path.read_text()})
                app.press("Test")
                expect(app.button("Test")).to_be_enabled(timeout=90_000)
                expect(app.page.locator(place)).to_contain_text(said)


@pytest.mark.parametrize("seed", range(12, 212))
def test_a_starter_passes_once_it_has_a_search(seed):
    language = "python" if seed % 4 else "cpp"
    assert set(outcomes(random_table(Random(seed)), language)) == {"passed"}
