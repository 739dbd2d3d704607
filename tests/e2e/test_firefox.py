import os
import shutil

import pytest
from selenium import webdriver
from selenium.webdriver.support.ui import WebDriverWait

from browser import LECTURE_ANSWER
from oracles import room
from student_programs import WORKING

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
DRIVER = shutil.which("geckodriver")
KEEP_DRAFT = "localStorage[`mazetrace:1:${location.pathname}:draft`] = JSON.stringify(arguments[0])"
FILL = "const box = document.getElementById('text'); box.value = arguments[0]; box.oninput();"


@pytest.mark.skipif(not (FIREFOX and DRIVER) and not os.environ.get("CI"), reason="no Firefox")
def test_solving_and_running_code_in_firefox(site):
    options = webdriver.FirefoxOptions()
    options.binary_location = FIREFOX
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(DRIVER)) as driver:

        def wait_for(text):
            status = driver.find_element("id", "status")
            WebDriverWait(driver, 90).until(lambda _: text in status.text)
            return status.text

        driver.get(site)
        assert wait_for("cells") == LECTURE_ANSWER
        driver.execute_script(FILL, room(49))
        wait_for("2207 cells")
        driver.execute_script(KEEP_DRAFT, WORKING)
        driver.find_element("css selector", "[role=tab][value=code]").click()
        wait_for("Press Run")
        driver.find_element("id", "run").click()
        assert "2207 cells" in wait_for("Correct")
