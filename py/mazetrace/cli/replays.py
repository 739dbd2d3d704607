"""Writes replay files, and shows one in the page."""

import argparse
import shlex
import webbrowser
from hashlib import sha256
from pathlib import Path
from threading import Thread

from mazetrace.classroom.answers.class_set import folder_name
from mazetrace.classroom.course.replay_file import SUFFIX

from .course_flag import open_course
from .files import warn
from .outputs import Outputs
from .serve import serving
from .site.assembling import assemble


def save_replay(outputs: Outputs, folder: Path, whose: str, text: str) -> Path:
    """Writes `text`, a program's recorded run as JSON, in the folder, and returns the file path.

    The file's name comes from the student, `whose`, and a hash of the text, so it never replaces
    another.
    """
    path = folder / f"{folder_name(whose)}-{sha256(text.encode()).hexdigest()[:8]}{SUFFIX}"
    outputs.write({path: text.encode()}, makes_folders=True)
    return path


def command_to_open(path: str) -> str:
    """Returns the shell command that plays, in the page, the recorded run at that file path."""
    return f"mazetrace trace --open {shlex.quote(path)}"


def show_replay(text: str, arguments: argparse.Namespace) -> None:
    """Serves the page to play a program's recorded run, and opens a browser, until interrupted.

    `text` is that run as JSON. If the course hides the tab for code, the page gets the default
    settings in place of the course's.
    """
    site = assemble(arguments.course) | {f"run{SUFFIX}": text.encode()}
    if "code" not in open_course(arguments).course.tabs:
        site["course.toml"] = b""
    with serving(site, arguments.port) as server:
        address = f"http://127.0.0.1:{server.server_port}/?replay"
        warn(f"The replay is at {address} (Ctrl-C stops it)")
        # A browser in the terminal would wait for this server, and this server for it.
        Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.serve_forever()
