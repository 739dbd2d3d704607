"""How two versions of a program differ, line by line."""

from collections.abc import Collection, Iterator
from difflib import SequenceMatcher
from typing import NamedTuple


class Change(NamedTuple):
    """`after` takes the place of this whole line. It may be several lines, or empty."""

    file: str
    line: int
    before: str
    after: str


def changes_between(
    old: dict[str, str], new: dict[str, str], places: Collection[tuple[str, int]]
) -> list[Change]:
    """Those at `places` come first. New lines go with such a line, or else with the one above."""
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
    """Each line begins with -, + or a space, and a run of them with its place."""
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
    """Where a line of the new text was in the old."""
    matcher = SequenceMatcher(None, old.split("\n"), new.split("\n"), autojunk=False)
    _, start, end, new_start, _ = next(it for it in matcher.get_opcodes() if line <= it[4])
    return min(start + line - new_start, max(end, 1))


def _differences(old: list[str], new: list[str]) -> Iterator[tuple[int, int, list[str]]]:
    for tag, start, end, *taken in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if tag != "equal":
            yield start, end, new[slice(*taken)]
