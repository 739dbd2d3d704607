"""What a built site's page loads."""

import re

import pytest

from mazetrace.cli.site.assembling import fill_vendor
from mazetrace.cli.site.bundling import bundle_page

from shared_files import ROOT


@pytest.fixture
def site():
    fill_vendor()
    patterns = "css/*", "js/**/*.js", "vendor/*.json", "vendor/@pyscript/**/*.js"
    paths = (path for pattern in patterns for path in (ROOT / "static").glob(pattern))
    return {path.relative_to(ROOT).as_posix(): path.read_bytes() for path in paths}


def own_modules(site):
    bundle_page((ROOT / "index.html").read_text(encoding="utf-8"), site)
    return re.findall(r'type="module" src="static/js/(.+?)"', site["index.html"].decode())


def test_the_first_screen_is_one_script_and_one_style_sheet(site):
    assert own_modules(site) == ["first-screen.js"]
    assert [name for name in site if name.endswith(".css")] == ["static/css/site.css"]
    assert (ROOT / "static/css/projector.css").read_bytes() in site["static/css/site.css"]


def test_a_module_edited_since_it_was_bundled_is_served_as_it_is(site):
    site["static/js/menus.js"] += b"// mine"
    assert own_modules(site) == ["python/start.js", "main.js"]
    assert site["static/js/menus.js"].endswith(b"// mine")
