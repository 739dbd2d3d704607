"""Chooses the seed from which `grade` makes its mazes."""

import argparse
import os
import secrets
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from mazetrace.classroom.submissions.programs import Entry
from mazetrace.mazes.errors import MazeError

from .files import state_folder, warn


def add_seed_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_mutually_exclusive_group().add_argument
    add("--seed", metavar="S", help="makes the mazes (default for a class: a secret that is kept)")
    add("--public", action="store_true", help="use the public mazes, as a student's own Grade does")


def seed_for(arguments: argparse.Namespace, entries: list[Entry]) -> str | None:
    """Returns the seed, or None for the public mazes, and tells the user which it is."""
    if arguments.seed and arguments.seed.strip():
        return str(arguments.seed)
    if arguments.public or not _is_for_a_class(arguments, entries):
        warn("These are the public mazes. A class, or --seed, gets ones that are unseen.")
        return None
    file = state_folder() / "seed"
    try:
        seed = _kept_in(file)
    except OSError as error:
        advice = "Give one with --seed, and the same one next time."
        raise MazeError(
            f"A secret seed cannot be kept in {file}: {error.strerror}. {advice}"
        ) from error
    with suppress(OSError):
        _mark_of_this_folder().parent.mkdir(exist_ok=True)
        _mark_of_this_folder().touch()
    warn(f"The mazes come from your secret seed, which is kept in {file}.")
    return seed


def _is_for_a_class(arguments: argparse.Namespace, entries: list[Entry]) -> bool:
    """One program alone is a student's own, unless there is a sign that it is a late one."""
    outputs = arguments.gradebook, arguments.feedback, arguments.gradescope, arguments.autograder
    if any(outputs) or arguments.key or arguments.seed is not None:
        return True
    if len(entries) > 1 or any(entry.platform_id for entry in entries):
        return True
    return _mark_of_this_folder().exists()


def _mark_of_this_folder() -> Path:
    """Names a file that exists if a class has been graded from the current folder."""
    return state_folder() / "classes" / sha256(os.fsencode(Path.cwd())).hexdigest()


def _kept_in(file: Path) -> str:
    if not file.exists():
        file.parent.mkdir(parents=True, exist_ok=True)
        with suppress(FileExistsError):  # another command has just made it
            made = os.open(file, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
            os.write(made, f"{secrets.token_hex(12)}\n".encode())
            os.close(made)
    seed = file.read_text(encoding="utf-8").removesuffix("\n")
    if not seed.strip():
        raise MazeError(f"{file} should hold your secret seed, but is empty. Remove it.")
    return seed
