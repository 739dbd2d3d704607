"""Serve the page on this computer."""

import argparse
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import unquote, urlsplit
from zlib import crc32

from mazetrace.mazes.errors import MazeError

from .course_flag import add_course_flag
from .site.assembling import assemble
from .site.bundling import Site

# Not the mimetypes module: on Windows it can call JavaScript plain text, which browsers refuse.
TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css",
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
    ".zip": "application/zip",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Adds the arguments of `mazetrace serve` to its parser."""
    parser.add_argument("--port", metavar="N", type=int, default=8000, help="default: 8000")
    add_course_flag(parser)


def run(arguments: argparse.Namespace) -> int:
    """Runs `mazetrace serve`, which serves the site on this computer until it is interrupted."""
    with serving(assemble(arguments.course), arguments.port) as server:
        print(f"Serving on http://127.0.0.1:{server.server_port}/ (Ctrl-C stops it)", flush=True)
        server.serve_forever()
    return 0


def serving(site: Site, port: int) -> ThreadingHTTPServer:
    """Returns a server for the site, on this computer only, which is not yet serving.

    It changes the site's index.html so that no offline copy is kept. It raises MazeError if the
    port cannot be used.
    """
    # An offline copy would outlive this server, and take over the next one on the same port.
    site["index.html"] = site["index.html"].replace(b"data-built ", b"")

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            """Sends the site's file at the requested path, or 404, or 304 if it is unchanged."""
            name = unquote(urlsplit(self.path).path).lstrip("/") or "index.html"
            if name not in site:
                self.send_error(404)
                return
            tag = f'"{crc32(site[name])}"'
            unchanged = self.headers["If-None-Match"] == tag
            self.send_response(304 if unchanged else 200)
            self.send_header("Content-Type", TYPES.get(PurePosixPath(name).suffix, "text/plain"))
            self.send_header("Content-Length", str(len(site[name])))
            self.send_header("Cache-Control", "no-cache")
            self.send_header("ETag", tag)
            with suppress(ConnectionError):
                self.end_headers()
                self.wfile.write(b"" if unchanged or self.command == "HEAD" else site[name])

        do_HEAD = do_GET

        def log_message(self, format: str, *arguments: Any) -> None:
            """Does nothing, so that requests are not printed."""
            pass

    try:
        return ThreadingHTTPServer(("127.0.0.1", port), Handler)
    except (OSError, OverflowError) as error:
        cause = getattr(error, "strerror", error)
        raise MazeError(f"Cannot use port {port}: {cause}. Try another --port.") from error
