"""This module works out how two versions of a program differ, line by line."""

from collections.abc import Collection, Iterator
from difflib import SequenceMatcher
from typing import NamedTuple


class Change(NamedTuple):
    """This says that `after` takes the place of one whole line.

    It may be several lines, or none.
    """

    file: str
    line: int
    before: str
    after: str


def changes_between(
    old: dict[str, str], new: dict[str, str], places: Collection[tuple[str, int]]
) -> list[Change]:
    """Lists the lines that differ between two versions of some files, those at `places` first.

    A place is a file's name and a line. An inserted line is joined to the change of a line at one
    of `places` beside it, or else to that of the line above.
    """
    changes = []
    for name in old:
        lines = old[name].split("\n")
        after = [[line] for line in lines]
        for start, end, added in _differences(lines, new[name].split("\n")):
            if start < end:
                after[start:end] = [added[at : at + 1] for at in range(end - start)]
                after[end - 1] += added[end - start :]
            elif start == 0 or ((name, start + 1) in places and (name, start) not in places):
                after[start][:0] = added
            else:
                after[start - 1] += added
        pairs = enumerate(zip(lines, map("\n".join, after), strict=True), 1)
        changes += [Change(name, at, line, now) for at, (line, now) in pairs if line != now]
    return sorted(changes, key=lambda change: change[:2] not in places)


def as_diff(changes: list[Change], has_one_file: bool) -> list[str]:
    """Returns the lines of a diff: each begins with -, + or a space, under its line's number.

    `has_one_file` leaves the file's name out of those headings. Any indent common to all the lines
    is removed.
    """
    lines, last = [], ("", 0)
    texts = [
        line for it in changes for line in f"{it.before}\n{it.after}".split("\n") if line.strip()
    ]
    margin = min((len(text) - len(text.lstrip()) for text in texts), default=0)
    for file, line, before, after in sorted(changes):
        if (file, line - 1) != last:
            lines.append(f"Line {line}" if has_one_file else f"Line {line} of {file}")
        now, last = after.split("\n") if after else [], (file, line)
        lines += [] if before in now else [f"- {before[margin:]}"]
        lines += [f"{' ' if each == before else '+'} {each[margin:]}" for each in now]
    return lines


def line_before(old: str, new: str, line: int) -> int:
    """Returns the number that a line of the new text had in the old, or a near one if it is new."""
    matcher = SequenceMatcher(None, old.split("\n"), new.split("\n"), autojunk=False)
    _, start, end, new_start, _ = next(it for it in matcher.get_opcodes() if line <= it[4])
    return min(start + line - new_start, max(end, 1))


def _differences(old: list[str], new: list[str]) -> Iterator[tuple[int, int, list[str]]]:
    """Yields (start, end, new lines) for each slice `old[start:end]` that changed."""
    for tag, start, end, *taken in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if tag != "equal":
            yield start, end, new[slice(*taken)]
