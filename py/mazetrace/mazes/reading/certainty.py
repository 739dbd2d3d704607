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


class OpenPoint(NamedTuple):
    """This is one thing that the reader had to guess, as a sentence, with the alternatives."""

    sentence: str
    options: tuple[Option, ...] = ()  # the other readings


def doubts(draft: Draft, rivals: list[Draft]) -> list[OpenPoint]:
    """Lists a notice for each thing that was guessed in reading a text as a maze.

    `draft` is the chosen way to parse the text, and `rivals` are the others that it allows. A
    notice is a sentence for the user, with any alternatives.
    """
    return [doubt for rule in RULES if (doubt := rule(draft, rivals))]


def _other_walls(draft: Draft, rivals: list[Draft]) -> OpenPoint | None:
    """Returns a notice, with the alternatives, if other symbols could be the walls, or None.

    `draft` is the chosen parse of the text. The alternatives are its own second choice of walls,
    and the walls of the other parses, `rivals`.
    """
    others = [rival.walls for rival in rivals if rival.walls != draft.walls]
    if draft.other_walls:
        others.append(frozenset(draft.other_walls))
    if not others:
        return None
    options = tuple(map(wall_option, dict.fromkeys(others)))
    return OpenPoint(f"The walls were taken to be {spell(draft.walls)}.", options)


def _other_shape(draft: Draft, rivals: list[Draft]) -> OpenPoint | None:
    """Returns a notice if the width of a cell or the first row's indent is in doubt, or None.

    It is in doubt if one of the other parses, `rivals`, differs in it from the chosen one, `draft`.
    """
    for rival in rivals:
        for ours, theirs in zip(draft.guesses, rival.guesses, strict=False):
            if ours != theirs and {"form", "indent"} & ours.answer.choices.keys():
                return OpenPoint(f"{ours.answer.label}, it seems.", (theirs.answer,))
    return None


def _unmarked_ends(draft: Draft, rivals: list[Draft]) -> OpenPoint | None:
    """Returns a notice if the start or the finish was guessed, with an offer to swap them.

    Otherwise it returns None. `draft` is the chosen parse of the text, and `rivals` is not used.
    """
    start, finish = draft.start, draft.finish
    if not (start and finish and (start.guessed or finish.guessed)):
        return None
    ends = {"start": start, "finish": finish}
    taken = [f"the {name} {end.guessed}" for name, end in ends.items() if end.guessed]
    sentence = f"With no S or F to go by, {' and '.join(taken)}."
    swapped = Option("Swap the ends", {"start": finish.cells[0], "finish": start.cells[0]})
    return OpenPoint(sentence, (swapped,))


def _other_coordinates(draft: Draft, rivals: list[Draft]) -> OpenPoint | None:
    """Returns a notice if the start's and finish's coordinates could be read otherwise, or None.

    `draft` is the chosen parse of the text, and `rivals` are the others. One may count from 1 and
    not from 0, or put x first and not the row.
    """
    ours = coordinates_of(draft)
    others = [
        it for it in map(coordinates_of, rivals) if it and ours and it.choices != ours.choices
    ]
    if not (ours and others):
        return None
    return OpenPoint(f"The ends were read as {ours.label.lower()}.", (others[0],))


def _uneven_rows(draft: Draft, rivals: list[Draft]) -> OpenPoint | None:
    """Returns a notice about the maze's first row that is longer or shorter than most, or None.

    A row does not count if an editor may only have trimmed its blanks. Thin walls, separated cells
    and text that the user called plain are not checked. `rivals` is not used.
    """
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
            return OpenPoint(
                f"Line {line.number} is {than} than most, so rows were padded with floor."
            )
    return None


def _a_row_left_out(draft: Draft, rivals: list[Draft]) -> OpenPoint | None:
    """Returns a notice if a row of a maze in code was skipped as it is computed, or else None.

    `rivals` is not used.
    """
    line = draft.block.left_out
    if not line:
        return None
    return OpenPoint(f"Line {line} is not a row written out in full, so it was left out.")


def _a_pair_left_out(draft: Draft, rivals: list[Draft]) -> OpenPoint | None:
    """Returns a notice if a pair of numbers beside the maze, such as [8, 5], was skipped.

    It returns None if there is no such pair, or if the user has placed the start or the finish.
    `rivals` is not used.
    """
    if not draft.block.pairs_left_out or draft.choices.start or draft.choices.finish:
        return None
    lines = (f"“{line.text.strip()}” on line {line.number}" for line in draft.block.pairs_left_out)
    return OpenPoint(f"This was left out: {', and '.join(lines)}. If it is an end, set that end.")


RULES: list[Callable[[Draft, list[Draft]], OpenPoint | None]] = [
    _a_row_left_out,
    _a_pair_left_out,
    _other_walls,
    _other_shape,
    _unmarked_ends,
    _other_coordinates,
    _uneven_rows,
]
