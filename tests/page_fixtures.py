"""Fixtures for the tests that drive a page."""

from contextlib import ExitStack, contextmanager

import pytest
from playwright.sync_api import sync_playwright

from browser import App, build, launch, serving
from oracles import LECTURE

USUAL = {"service_workers": "block", "permissions": ["clipboard-read", "clipboard-write"]}


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """A built site, under a sub-path."""
    folder = tmp_path_factory.mktemp("pages")
    build(folder / "course")
    with serving(folder) as url:
        yield url + "course/"


@contextmanager
def watched(context):
    """A new page. An uncaught error in it fails the test."""
    page, errors = context.new_page(), []
    page.on("pageerror", lambda error: errors.append(error.message))
    yield App(page)
    page.close()
    assert errors == []


@pytest.fixture
def new_app(browser):
    """Makes a page in a browser profile of its own, for a first visit or another device."""
    with ExitStack() as stack:

        def make(**options):
            context = stack.enter_context(browser.new_context(**USUAL | options))
            return stack.enter_context(watched(context))

        yield make


@pytest.fixture(scope="session")
def profile(browser):
    """Pages start sooner in one profile, which keeps the runtimes and Python's snapshot."""
    with browser.new_context(**USUAL) as context:
        yield context


@contextmanager
def visiting(profile, site):
    """A page that finds nothing of the user's in the profile."""
    with watched(profile) as app:
        storage = {
            "origin": site.removesuffix("/course/"),
            "storageTypes": "local_storage,indexeddb",
        }
        profile.new_cdp_session(app.page).send("Storage.clearDataForOrigin", storage)
        yield app.open(site)
        profile.unroute_all(behavior="ignoreErrors")


@pytest.fixture
def app(profile, site):
    with visiting(profile, site) as app:
        yield app


@pytest.fixture(scope="module")
def started(profile, site):
    """One page for a whole file of tests, as Python is slow to start."""
    with visiting(profile, site) as app:
        yield app


@pytest.fixture(scope="module")
def code_tab(started):
    started.tab("Your code", "Press Run")
    return started


@pytest.fixture
def coding(code_tab):
    code_tab.set_maze(LECTURE.replace("+", "S"))
    code_tab.set_inputs("", "")
    return code_tab
