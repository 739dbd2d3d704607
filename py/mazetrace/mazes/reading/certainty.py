"""Tells a sure reading from a guess. Each rule names one thing that the text leaves open."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from mazetrace.mazes.errors import Option

from .draft import Draft
from .edges import has_own_floor
from .ends import BORDERED, coordinates_of
from .lines import filled
from .roles import wall_option
from .symbols import spell


class Doubt(NamedTuple):
    sentence: str
    options: tuple[Option, ...] = ()  # the other readings


def doubts(draft: Draft, rivals: list[Draft]) -> list[Doubt]:
    """`rivals` are the other readings that the text allows."""
    return [doubt for rule in RULES if (doubt := rule(draft, rivals))]


def _other_walls(draft: Draft, rivals: list[Draft]) -> Doubt | None:
    others = [rival.walls for rival in rivals if rival.walls != draft.walls]
    if draft.other_walls:
        others.append(frozenset(draft.other_walls))
    if not others:
        return None
    options = tuple(map(wall_option, dict.fromkeys(others)))
    return Doubt(f"The walls were taken to be {spell(draft.walls)}.", options)


def _other_shape(draft: Draft, rivals: list[Draft]) -> Doubt | None:
    """Blank edges that change no answer are not worth a word."""
    for rival in rivals:
        for ours, theirs in zip(draft.guesses, rival.guesses, strict=False):
            if ours != theirs and {"form", "indent"} & ours.answer.choices.keys():
                return Doubt(f"{ours.answer.label}, it seems.", (theirs.answer,))
    return None


def _unmarked_ends(draft: Draft, rivals: list[Draft]) -> Doubt | None:
    start, finish = draft.start, draft.finish
    if not (start and finish and (start.guessed or finish.guessed)):
        return None
    ends = {"start": start, "finish": finish}
    taken = [f"the {name} {end.guessed}" for name, end in ends.items() if end.guessed]
    sentence = f"With no S or F to go by, {' and '.join(taken)}."
    swapped = Option("Swap the ends", {"start": finish.cells[0], "finish": start.cells[0]})
    return Doubt(sentence, (swapped,))


def _other_coordinates(draft: Draft, rivals: list[Draft]) -> Doubt | None:
    """Names another reading of the coordinates. It was not asked about, as neither has a path."""
    ours = coordinates_of(draft)
    others = [
        it for it in map(coordinates_of, rivals) if it and ours and it.choices != ours.choices
    ]
    if not (ours and others):
        return None
    return Doubt(f"The ends were read as {ours.label.lower()}.", (others[0],))


def _uneven_rows(draft: Draft, rivals: list[Draft]) -> Doubt | None:
    """An editor may trim blanks from a row, but no other symbol."""
    rows = filled(draft.block.rows)
    if draft.grid.thin or draft.block.separator or draft.choices.plain:
        return None
    is_exact = draft.block.layout or draft.block.is_quoted
    lengths = [len(row.rstrip()) for row in draft.grid.rows]
    lines = draft.grid.lines
    if is_exact:
        lengths, lines = [len(row.text) for row in rows], rows
    usual, count = Counter(lengths).most_common(1)[0]
    is_walled = count > len(lengths) * 0.7 and draft.grid.border_share(draft.walls) > BORDERED
    none_were_trimmed = is_exact or has_own_floor(draft.grid)
    for line, length in zip(lines, lengths, strict=True):
        if length != usual and (none_were_trimmed or (is_walled and length > usual)):
            than = "longer" if length > usual else "shorter"
            return Doubt(f"Line {line.number} is {than} than most, so rows were padded with floor.")
    return None


def _a_row_left_out(draft: Draft, rivals: list[Draft]) -> Doubt | None:
    if not (line := draft.block.left_out):
        return None
    return Doubt(f"Line {line} is not a row written out in full, so it was left out.")


RULES: list[Callable[[Draft, list[Draft]], Doubt | None]] = [
    _a_row_left_out,
    _other_walls,
    _other_shape,
    _unmarked_ends,
    _other_coordinates,
    _uneven_rows,
]
