"""From Run to the replay on screen, against g++ on the same file."""

import subprocess
from contextlib import suppress
from functools import partial
from itertools import count
from threading import Event, Thread

import psutil

from browser import App
from measuring import SETTLE_MS, compare, interleaved, report, timed
from released import released_site
from student_programs import PROGRAMS

RUN = """() => new Promise((resolve) => {
    const began = performance.now(), verdict = document.getElementById("verdict");
    verdict.textContent = "";
    const look = () => verdict.textContent
        ? requestAnimationFrame(() => resolve(performance.now() - began)) : setTimeout(look, 5);
    document.getElementById("run").click();
    look();
})"""
CPP_COURSE = """const plainFetch = fetch;
    window.fetch = async (url, init) => String(url).endsWith("course.toml")
        ? new Response('language = "cpp"') : plainFetch(url, init);"""


def browser_memory():
    """In MB, of the largest of the browser's processes, which is the page with its workers."""
    sizes = [0]
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            sizes.append(child.memory_info().rss)
    return max(sizes) / 1e6


class Peak(Thread):
    def __init__(self):
        super().__init__(daemon=True)
        self.sizes, self.done = [0], Event()
        self.start()

    def run(self):
        while not self.done.wait(0.25):
            self.sizes.append(browser_memory())


def first_run(browser, address, seconds):
    """In a C++ course, so many seconds after opening Your code."""
    with browser.new_context(service_workers="block") as context:
        app = App(context.new_page())
        app.page.add_init_script(CPP_COURSE)
        app.open(address).page.wait_for_timeout(SETTLE_MS)
        app.tab("Your code", "Press Run")
        app.write_code((PROGRAMS / "cpp/usual.cpp").read_text())
        app.page.wait_for_timeout(1000 * seconds)
        return app.page.evaluate(RUN)


def run(browser, url, folder):
    sites = url + "site/", released_site(url, folder)
    for seconds in 5, 0:
        runs = (partial(first_run, browser, site, seconds) for site in sites)
        compare(f"First C++ run, {seconds} s after opening the tab", 1, *runs, rounds=3)
    ours, old = (folder / name / "static/vendor/clang" for name in ("site", "released"))
    sizes = [sum(part.stat().st_size for part in each.iterdir()) / 1e6 for each in (ours, old)]
    report("The compiler's download", sizes[0], "MB", 39, detail=f"{sizes[1]:.2f} before")
    with browser.new_context(service_workers="block") as context:
        app, edits = App(context.new_page()).open(url + "site/"), count()
        app.tab("Your code", "Press Run")
        before, peak = browser_memory(), Peak()

        def edit_and_run(path):
            app.write_code(f"{path.read_text()}// edit {next(edits)}")
            return app.page.evaluate(RUN)

        edit_and_run(PROGRAMS / "cpp/usual.cpp")
        peak.done.set()
        report("Peak memory of the page", max(peak.sizes), "MB", detail=f"{before:.0f} before")
        for name in "usual.cpp", "class_point.cpp", "iterative_bfs.cpp":
            path = PROGRAMS / "cpp" / name
            native = ["g++", "-O0", path, "-o", folder / "a.out"]
            ours, theirs = interleaved(
                lambda path=path: edit_and_run(path),
                timed(lambda native=native: subprocess.run(native, check=True)),
            )
            report(
                f"Edit to replay, {name}",
                ours / theirs,
                "×",
                2.5,
                detail=f"{ours:.0f} / {theirs:.0f} ms",
            )
