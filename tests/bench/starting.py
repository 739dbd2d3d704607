"""Navigation to first solved maze, against a stock PyScript page that says hello."""

import gzip
import shutil
from urllib.parse import unquote

from measuring import interleaved, report
from shared_files import ROOT

STOCK = """<!doctype html><p role="status"></p><script type="module">
import { PyWorker } from "./core/core.js";
const version = new URL("pyodide/pyodide.mjs", location).href;
await customElements.whenDefined("py-script");
const worker = await PyWorker("hello.py", { version });
document.querySelector("p").textContent = await worker.sync.hello();
</script>"""
HELLO = 'def hello(): return "hello"\n__export__ = ["hello"]'
SAID = """text => document.querySelector("[role=status]")?.textContent.includes(text)
    && performance.now()"""


def run(browser, url, folder):
    shutil.copytree(ROOT / "node_modules/@pyscript/core/dist", folder / "stock/core")
    shutil.copytree(ROOT / "node_modules/pyodide", folder / "stock/pyodide")
    (folder / "stock/index.html").write_text(STOCK)
    (folder / "stock/hello.py").write_text(HELLO)
    fetched = set()

    def visit(path, text):
        def measure():
            with browser.new_context(service_workers="block") as context:
                if path == "site/":
                    context.on("request", lambda request: fetched.add(request.url.split("?")[0]))
                page = context.new_page()
                page.goto(url + path)
                return page.wait_for_function(SAID, arg=text, polling=10).json_value()

        return measure

    ours, stock = interleaved(visit("site/", "18 cells"), visit("stock/", "hello"), rounds=7)
    report(
        "Start, against stock PyScript",
        ours / stock,
        "×",
        0.5,
        detail=f"{ours:.0f} / {stock:.0f} ms",
    )
    names = [unquote(each.removeprefix(url)) for each in fetched if each.startswith(url)]
    files = [folder / (name + "index.html" * name.endswith("/")) for name in names]
    size = sum(len(gzip.compress(file.read_bytes(), 6)) for file in files)
    report("Gzipped before the first solve", size / 1e6, "MB", 7, detail=f"{len(files)} files")
