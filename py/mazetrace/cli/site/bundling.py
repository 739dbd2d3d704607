"""Rewrites the page of a built site, so that it starts in few requests and none waits for long."""

import json
import re
from fnmatch import filter as matching
from hashlib import sha256

Site = dict[str, bytes]

CDN = re.compile(r" https://cdn\.jsdelivr\.net[^\s;\"]*")
STYLE = re.compile(r'  <link rel="stylesheet" href="(.+)">\n')
MODULE = re.compile(r'  <script type="module" src=".+"></script>\n')
STYLES, FIRST_SCREEN = "static/css/site.css", "static/js/first-screen.js"
PYSCRIPT = "static/vendor/@pyscript/*/dist/"


def bundle_page(page: str, site: Site) -> None:
    """Adds index.html to the site, rewritten to load quickly and without a CDN.

    It joins the style sheets into one. It also adds the bundled scripts, unless their sources have
    been edited.
    """
    site[STYLES] = b"".join(site.pop(name) for name in STYLE.findall(page))
    head = [f'<link rel="stylesheet" href="{STYLES}">']
    page = STYLE.sub("", CDN.sub("", page))
    (core,) = matching(site, PYSCRIPT + "core.js")
    parts = matching(site, PYSCRIPT + "core-*.js") + matching(site, PYSCRIPT + "error-*.js")
    head += [f'<link rel="modulepreload" href="{name}">' for name in parts]
    bundle = json.loads(site.pop("static/vendor/bundle.json"))
    # With no Node.js to bundle them again, edited modules are served as they are.
    if all(site.get(name) == text.encode() for name, text in bundle["sources"].items()):
        site |= {name: text.encode() for name, text in bundle["files"].items()}
        head += [f'<script type="module" src="{name}"></script>' for name in (core, FIRST_SCREEN)]
        page = MODULE.sub("", page)
    head.append('<link rel="preload" href="py/worker.py" as="fetch" crossorigin>')
    manifest = site.pop("static/vendor/manifest.json").decode()
    head.append(f'<script type="application/json" id="manifest">{manifest}</script>')
    page = page.replace("</head>", "".join(f"  {line}\n" for line in head) + "</head>")
    page = page.replace("<html ", f'<html data-built data-python="{_python_digest(site)}" ')
    site["index.html"] = page.encode()


def _python_digest(site: Site) -> str:
    """Returns a short hash of the Python that loads first, to tell snapshots of memory apart."""
    started = (data for name, data in site.items() if name.endswith(("core.bin", "mazetrace.bin")))
    return sha256(b"".join(started)).hexdigest()[:16]
