"""Fixtures for the tests that drive a page."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import sync_playwright

from browser import build, launch, serving
from oracles import LECTURE
from profiles import USUAL, Profiles, watched


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """A built site, under a sub-path."""
    folder = tmp_path_factory.mktemp("pages")
    build(folder / "course")
    (folder / "course/blank.html").write_text("<!doctype html>")
    with serving(folder) as url:
        yield url + "course/"


@pytest.fixture(scope="session")
def profiles(browser, site):
    return Profiles(browser, site)


@pytest.fixture
def first_visit(browser):
    """Makes a page in a browser profile that has never been used."""
    with ExitStack() as stack:

        def make(**options):
            context = stack.enter_context(browser.new_context(**USUAL | options))
            return stack.enter_context(watched(context.new_page()))

        yield make


@pytest.fixture
def new_app(profiles):
    """Makes a blank page that shares no storage with any other, as on another device."""
    with ExitStack() as stack:
        yield lambda **options: stack.enter_context(profiles.visit(**options))


@pytest.fixture
def app(new_app, site):
    return new_app().open(site)


@pytest.fixture(scope="module")
def started(profiles, site):
    """One page for a whole file of tests, as Python is slow to start."""
    with profiles.visit() as app:
        yield app.open(site)


@pytest.fixture(scope="module")
def code_tab(started):
    started.tab("Your code", "Press Run")
    return started


@pytest.fixture
def coding(code_tab):
    code_tab.set_maze(LECTURE.replace("+", "S"))
    code_tab.set_inputs("", "")
    return code_tab
