import pytest
from playwright.sync_api import sync_playwright

from browser import App, build, launch, serving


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


@pytest.fixture
def new_app(browser):
    """Makes a page in a browser profile of its own. An uncaught error fails the test."""
    contexts, errors = [], []

    def make(**options):
        usual = {"service_workers": "block", "permissions": ["clipboard-read", "clipboard-write"]}
        contexts.append(browser.new_context(**usual | options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error.message))
        return App(page)

    yield make
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def app(new_app, site):
    return new_app().open(site)
