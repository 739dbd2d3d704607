"""Gives a lesson with a clicker, full screen, and says what a class could not read.

Run as a program, it saves a screenshot of every stop of the shipped lessons in a folder.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect, sync_playwright

from mazetrace.classroom.course.lessons import read_lesson
from mazetrace.classroom.course.settings import LESSONS

from browser import STAGE, App, build, launch, serving
from shared_files import ROOT

SCREENS = {"width": 1280, "height": 720}, {"width": 1920, "height": 1080}
# Every piece of text that is too small, or that is clipped by the screen or by a box round it.
UNREADABLE = """() => {
    const faults = [];
    const texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
        const node = texts.currentNode, holder = node.parentElement, text = node.data.trim();
        if (!text || !holder.checkVisibility({ opacityProperty: true, visibilityProperty: true }))
            continue;
        if (parseFloat(getComputedStyle(holder).fontSize) < 18) faults.push(`small: ${text}`);
        const range = document.createRange();
        range.selectNodeContents(node);
        const own = range.getBoundingClientRect();
        for (let box = holder; box; box = box.parentElement) {
            const isEdge = box.matches("body, .card, button");
            if (!isEdge && getComputedStyle(box).overflow === "visible") continue;
            const { left, top, right, bottom } = box.getBoundingClientRect();
            const over = [left - own.left, top - own.top, own.right - right, own.bottom - bottom];
            if (Math.max(...over) > 1) faults.push(`cut off: ${text}`);
        }
    }
    for (const box of document.querySelectorAll("#tree button"))
        if (box.scrollWidth > box.clientWidth) faults.push(`too wide: ${box.textContent}`);
    return faults;
}"""


def stops_of(app, file):
    """Yields each stop's number once that stop is on the screen. Only PageDown is pressed."""
    stops = read_lesson((ROOT / file).read_text(encoding="utf-8"), file).stops
    app.page.get_by_label("Lessons").select_option(label=LESSONS[file])
    expect(app.page.locator("#lesson-title")).to_contain_text(f"1 of {len(stops)}")
    app.press("Full screen")
    for number, stop in enumerate(stops, 1):
        expect(app.page.locator("#lesson-text")).to_have_text(stop.text)
        step = "stage.length" if stop.step is None else stop.step
        app.until(
            f"""async () => {{
                const stage = {STAGE};
                const hasWords = document.querySelector("#sentence:is([hidden], :not(:empty))");
                return hasWords && !stage.playing && stage.step === {step}
                    && stage.panes.length === {len(stop.compare) or 1}
                    && stage.locked === {str(stop.predict).lower()}
                    && (stage.note?.index ?? -1) === {stop.line - 1};
            }}"""
        )
        app.draws_frames(4)
        yield number
        app.page.keyboard.press("PageDown")
    app.press("Leave full screen", "Leave")


def photograph(folder, language):
    with TemporaryDirectory() as site, sync_playwright() as playwright:
        build(Path(site, "site"))
        with serving(Path(site, "site")) as url, launch(playwright) as browser:
            for screen in SCREENS:
                app = App(browser.new_page(viewport=screen)).open(url)
                app.language.select_option(language)
                for file in LESSONS:
                    for number in stops_of(app, file):
                        name = f"{screen['height']}-{Path(file).stem}-{number:02}.png"
                        app.page.screenshot(path=folder / name)
                        print(name, *app.page.evaluate(UNREADABLE))


if __name__ == "__main__":
    photograph(Path(sys.argv[1]), *sys.argv[2:] or ["python"])
