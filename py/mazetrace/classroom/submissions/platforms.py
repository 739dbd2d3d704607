"""This module recognises the names that each learning platform gives to the files in its zip."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple

from mazetrace.mazes.errors import MazeError

from .archives import File, decoded, is_archive

MOODLE = re.compile(r"(.*?)_(\d*)_?assignsubmission_")
CANVAS = re.compile(r"([^\sA-Z]+?)(_LATE|_late)?_(\d+)_(?:\d+_|text\.html|link\.html)")
CANVAS_ANONYMOUS = re.compile(r"(LATE_)?anon_([^\W_]+)_(?:\d+_|text\.html|link\.html)")
BLACKBOARD = re.compile(r"(.+)_attempt_(\d{4}-\d\d-\d\d)-(\d\d)-(\d\d)-(\d\d)(.*)")
RECEIPT = re.compile(r"[^:\n]{1,20}: *(.+) \((.+)\)\s*$", re.M)
BRIGHTSPACE = re.compile(r"(\d+-\d+) - (.+?) ?- ((?:(?!- ).)*\d{4}(?:(?! ?- ).)*)")
ADDED_TO_NAME = re.compile(
    r".*_assignsubmission_file_|.*_attempt_[\d-]{19}_|\d+-\d+ - .+?- .*?\d{4}.*?- "
)
RESUBMITTED = re.compile(r"-(\d+|[\da-f]{8}(-[\da-f]+){4})(?=(\.[A-Za-z][A-Za-z\d]*)+$)")
MONTHS = "jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"

Names = list[tuple[File, list[str]]]  # with the parts of each path that a platform may have named


class Sender(NamedTuple):
    """This is who handed a file in, and when, as a platform's name for the file tells it."""

    id: str = ""  # the platform's
    name: str = ""  # empty if the marking is blind
    date: str = ""  # as 2026-10-02 09:00, so that it sorts, or as written if it cannot be read
    late: bool = False
    is_receipt: bool = False


def senders_of(names: Names) -> dict[str, Sender]:
    """Returns who sent each file, by file path, from the names that a learning platform gave them.

    `names` pairs each file with the parts of its path to look at. It uses the first platform that
    fits at least half of the files, and leaves out the others. If none does, it returns {}.
    """
    for platform in _moodle, _blackboard, _brightspace, _canvas:
        senders = dict(platform(names))
        if senders and len(senders) * 2 >= len(names):
            return senders
    return {}


def own_name(name: str, code: str) -> str:
    """Returns a file's name as its student gave it, without what the platform added.

    `code` is the text of the student's program. A number that Canvas added goes too if that text
    refers to the file without it.
    """
    found = ADDED_TO_NAME.match(name)
    if found:
        return name[found.end() :]
    found = CANVAS.match(name) or CANVAS_ANONYMOUS.match(name)
    if found:
        return _unnumbered(name[found.end() :], code)
    return name


def _unnumbered(name: str, code: str) -> str:
    """Removes the number that Canvas adds to a second upload, if the code uses the plain name."""
    plain = RESUBMITTED.sub("", name)
    module = plain.removesuffix(".py")
    is_used = re.search(rf"(?<![\w-]){re.escape(module)}(?![\w-])", code, re.I)
    return plain if is_used and name.lower() not in code.lower() else name


def platform_of(path: str) -> str:
    """Names the learning platform, such as "Moodle", whose naming a file path follows, or ""."""
    patterns = {
        "Moodle": MOODLE,
        "Blackboard": BLACKBOARD,
        "Brightspace": BRIGHTSPACE,
        "Canvas": CANVAS,
    }
    parts = path.split("/")
    return next((name for name in patterns if any(map(patterns[name].match, parts))), "")


def feedback_prefix(path: str) -> str:
    """Returns how a feedback file's path must begin to reach whoever sent the file at `path`.

    It is "" unless Moodle, Brightspace or Canvas named that file.
    """
    for part in path.split("/"):
        found = MOODLE.match(part)
        if found:
            return f"{found[0]}file_/"
        found = BRIGHTSPACE.match(part)
        if found:
            return f"{found[0]}/"
    files = reversed(path.split("/"))
    found = next(filter(None, (CANVAS.match(p) or CANVAS_ANONYMOUS.match(p) for p in files)), None)
    return found[0] if found and "_attempt_" not in path else ""


def _matches(pattern: re.Pattern[str], names: Names) -> Iterator[tuple[File, re.Match[str]]]:
    """Yields each file with a part of its path that the pattern matches, and the first match."""
    for file, parts in names:
        match = next(filter(None, map(pattern.match, parts)), None)
        if match:
            yield file, match


def _moodle(names: Names) -> Iterator[tuple[str, Sender]]:
    """Reads senders from "Full Name_ID_assignsubmission_file_", in a folder or a file's name.

    It yields each matching file's path with its sender.
    """
    for file, match in _matches(MOODLE, names):
        name, number = match.groups()
        if name == "Participant":
            yield file.path, Sender(f"Participant {number}")
        else:
            yield file.path, Sender(number or name, name)


def _canvas(names: Names) -> Iterator[tuple[str, Sender]]:
    """Reads senders from "lastfirst_LATE_USER_FILE_name", or from "anon_ID_FILE_name".

    It yields each matching file's path with its sender.
    """
    files = [(file, [p for p in parts if is_archive(p) or p == file.name]) for file, parts in names]
    for file, match in _matches(CANVAS, files):
        yield file.path, Sender(match[3], match[1], late=bool(match[2]))
    for file, match in _matches(CANVAS_ANONYMOUS, files):
        yield file.path, Sender(f"anon {match[2]}", late=bool(match[1]))


def _blackboard(names: Names) -> Iterator[tuple[str, Sender]]:
    """Reads senders from "Assignment_username_attempt_DATE_name", and names from receipts.

    It yields each matching file's path with its sender. With no receipt, the username is the name.
    """
    matches = list(_matches(BLACKBOARD, names))
    prefixes = {match[1] for _, match in matches}
    # Both the assignment and a username may hold underscores.
    columns = zip(*(prefix.split("_")[:-1] for prefix in prefixes), strict=False)
    shared = takewhile(lambda words: len(set(words)) == 1, columns)
    assignment = "".join(f"{words[0]}_" for words in shared)
    users = {prefix: (prefix.removeprefix(assignment),) * 2 for prefix in prefixes}
    for file, match in matches:
        with suppress(MazeError):
            receipt = match[6] == ".txt" and RECEIPT.search(decoded(file.read()[:2000]))
            if receipt and match[1].endswith(receipt[2]):
                users[match[1]] = receipt[2], receipt[1]
    for file, match in matches:
        date = f"{match[2]} {match[3]}:{match[4]}:{match[5]}"
        yield file.path, Sender(*users[match[1]], date, is_receipt=match[6] == ".txt")


def _brightspace(names: Names) -> Iterator[tuple[str, Sender]]:
    """Reads senders from "ID-ID - Full Name - Oct 2, 2026 926 PM", in a folder or a file's name.

    Some of its downloads have no space between the name and the dash. It yields each matching
    file's path with its sender.
    """
    for file, match in _matches(BRIGHTSPACE, names):
        yield file.path, Sender(match[1], match[2], _sortable(match[3]))


def _sortable(date: str) -> str:
    """Rewrites a date as 2026-10-02 21:26. One that cannot be read stays as it is."""
    month = next((number for number, name in enumerate(MONTHS, 1) if name in date.lower()), 0)
    numbers = re.search(r"(\d\d?)\D+(\d{4})\D+(\d\d?)\D?(\d\d)(?!\d)[\W_]*([ap])?", date.lower())
    if not (month and numbers):
        return date
    day, year, hour, minute = map(int, numbers.groups()[:4])
    if numbers[5]:
        hour = hour % 12 + (12 if numbers[5] == "p" else 0)
    return f"{year}-{month:02}-{day:02} {hour:02}:{minute:02}"
