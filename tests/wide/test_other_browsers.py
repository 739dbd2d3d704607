"""Smoke tests in Firefox, and in WebKitGTK, which stands in for Safari."""

import os
import shutil
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common.exceptions import TimeoutException
from selenium.webdriver.support.ui import WebDriverWait

from browser import LECTURE_ANSWER
from oracles import room
from student_programs import PROGRAMS, WORKING

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
KEEP_DRAFT = "localStorage[`mazetrace:1:${location.pathname}:draft`] = JSON.stringify(arguments[0])"
FILL = "const box = document.getElementById('text'); box.value = arguments[0]; box.oninput();"


def needs(*programs):
    is_absent = not all(map(shutil.which, programs)) and not os.environ.get("CI")
    return pytest.mark.skipif(is_absent, reason=f"it needs {' and '.join(programs)}")


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = FIREFOX
    options.add_argument("-headless")
    with webdriver.Firefox(
        options, webdriver.FirefoxService(shutil.which("geckodriver"))
    ) as driver:
        yield driver


@contextmanager
def webkit():
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        environment = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
        service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=environment)
        try:
            with webdriver.WebKitGTK(options=options, service=service) as driver:
                yield driver
        finally:
            screen.terminate()


@pytest.mark.parametrize(
    "start",
    [
        pytest.param(firefox, marks=needs("geckodriver")),
        pytest.param(webkit, marks=needs("WebKitWebDriver", "Xvfb")),
    ],
)
def test_solving_stepping_and_running_python_and_cpp(start, site):
    with start() as driver:

        def wait_for(text, place="status"):
            script = "return document.getElementById(arguments[0]).textContent"
            with suppress(TimeoutException):
                WebDriverWait(driver, 90).until(
                    lambda _: text in driver.execute_script(script, place)
                )
            shown = driver.execute_script(script, place)
            assert text in shown
            return shown

        def press(selector):
            driver.execute_script("document.querySelector(arguments[0]).click()", selector)

        driver.get(site)
        assert wait_for("cells") == LECTURE_ANSWER
        press("#step")
        wait_for("At (1, 1): go right", "sentence")
        driver.execute_script(FILL, room(49))
        wait_for("2207 cells")
        press("[role=tab][value=code]")
        wait_for("Press Run")
        for code in WORKING, (PROGRAMS / "cpp/column_first.cpp").read_text():
            driver.execute_script(KEEP_DRAFT, code)
            driver.refresh()
            wait_for("Press Run")
            press("#run")
            assert "2207 cells" in wait_for("Correct")
