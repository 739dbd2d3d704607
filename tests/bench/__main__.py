"""`make bench`, or `make bench PARTS=starting`. docs/performance.md explains each figure."""

import os
import platform
import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from browser import build, launch, serving

PARTS = "starting", "responding", "solving", "playing", "compiling", "explaining", "grading"
PARTS += "sandboxing", "judging", "native", "growing"

with TemporaryDirectory() as name, serving(name) as url, sync_playwright() as playwright:
    build(Path(name) / "site")
    browser = launch(playwright)
    print(f"Chromium {browser.version}, Python {platform.python_version()}, {os.cpu_count()} cores")
    for part in sys.argv[1:] or PARTS:
        import_module(part).run(browser, url, Path(name))
