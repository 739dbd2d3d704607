"""Proposes the grids that a block could be: a character a cell, spaced, two wide or thin."""

import re
from dataclasses import replace

from mazetrace.mazes.errors import Option
from mazetrace.mazes.maze import check_size

from .choices import EDGES, FORMS
from .draft import Draft
from .edges import cut, has_own_floor, is_walled, likely_edges
from .grid import SymbolGrid
from .indents import dedented, indented, is_ragged, lost_indents
from .lines import Line, filled, indent_of, span
from .roles import BLOCKS
from .thin import thin_grid

LAYOUTS = {"spaced": "cells separated by spaces", "double": "cells two symbols wide"}
# Any fewer than these could fall into line by chance.
SPACED_SYMBOLS = 10
DOUBLED_WALLS = 5


def propose_indents(draft: Draft) -> list[Draft]:
    """Returns a copy of the partial parse for each indent that the first row may have lost.

    In each, the picture's common indent is removed and the lost blanks are put back. Cells with
    separators, or in lists, are left as they are. It raises MazeError for too many rows, or a tab
    inside a row.
    """
    block, choices = draft.block, draft.choices
    check_size(len(filled(block.rows)), 0)
    if block.layout:
        return [draft]
    rows, told = dedented(block), choices.indent
    if told is None and (block.is_quoted or choices.plain):
        told = 0
    drafts, likely = [], lost_indents(rows) if told is None else [told]
    for blanks in likely:
        label = f"The first row lost {blanks} blanks" if blanks else "The first row is in place"
        each = draft._replace(block=replace(block, rows=indented(rows, blanks)))
        each = each._replace(last_resort=blanks != likely[0] and is_ragged(rows))
        each = each.guessing(
            "Did the first row lose its indent?", Option(label, {"indent": blanks})
        )
        drafts.append(each.noting("the first row's indent put back") if blanks else each)
    return _unless_picked(drafts)


def propose_grids(draft: Draft) -> list[Draft]:
    """Returns a copy of the partial parse for each grid of symbols that its rows could be.

    The grids differ in the width of a cell, and in whether blank edges are kept, unless the user
    has settled those. A drawing of thin walls, such as +--+, gives only one.
    """
    block, choices = draft.block, draft.choices
    told = "single" if choices.plain or block.layout else choices.form
    rows = _single_spaced(block.rows, block.separator)
    if not told and (grid := thin_grid(rows)):
        check_size(*grid.size)
        return [draft._replace(grid=grid)]
    drafts = []
    for form in [told] if told else _likely_forms(rows):
        cells = _unspaced(rows) if form == "spaced" else _halved(rows) if form == "double" else rows
        layout = block.layout or LAYOUTS.get(form)
        formed = draft.noting(layout) if layout else draft
        formed = formed.guessing("How wide is a cell?", Option(FORMS[form], {"form": form}))
        step = 1 if form == "single" else 2
        likely = likely_edges(cells, step, exact=bool(block.layout) or block.is_quoted)
        if any(line.text.endswith(("\t", ",,", ";;")) for line in block.words):
            likely.append("trim")  # in a sheet with a title, an empty row may only set it apart
        for edges in [choices.edges] if choices.edges else likely:
            grid = cut(cells, edges)
            question = "Are the blanks at the edges floor, or only an indent or padding?"
            edged = formed.guessing(question, Option(EDGES[edges], {"edges": edges}))
            drafts.append(edged._replace(grid=grid, form=form))
    return _unless_picked(drafts)


def _unless_picked(drafts: list[Draft]) -> list[Draft]:
    """Returns all the candidate parses, or only the first if the user's settings depend on it.

    They do if the user has placed the start or the finish, which was picked on the first one's
    grid, or has said that every character is a cell.
    """
    choices = drafts[0].choices
    return drafts[:1] if choices.plain or choices.start or choices.finish else drafts


def _single_spaced(rows: list[Line], separator: str) -> list[Line]:
    """Returns the rows without any empty lines that only space them out.

    Empty lines go if every other line is one. They also go if a row of floor could not be empty:
    when rows keep their trailing spaces, or the cells' `separator` is a comma or a semicolon.
    """
    full, inner = filled(rows), rows[span(rows)]
    if len(full) > 2 and not any(row.text for row in inner[1::2]):
        return inner[::2]
    is_untrimmed = any(row.text.endswith(" ") for row in full) or separator in (",", ";")
    return [row for row in rows if row.text or not is_untrimmed]


def _likely_forms(rows: list[Line]) -> list[str]:
    """Lists how cells may be drawn, the likeliest first: "single", "spaced" or "double" width."""
    texts = [row.text for row in filled(rows)]
    return _as_spaced(rows, texts) or _as_double(rows, texts) or ["single"]


def _as_spaced(rows: list[Line], texts: list[str]) -> list[str]:
    """Returns ["spaced"] if spaces surely part the cells, and [] if they cannot.

    If it is unsure, it returns ["single", "spaced"]. `texts` are those of the rows that are not
    blank.
    """
    if len(rows) < 2 or any(re.search(r"\S\S", text) for text in texts):
        return []
    if _is_grid_without_spaces(texts):
        return ["spaced"]
    shift = min(map(indent_of, texts)) % 2
    if max(map(len, texts)) < 5 or any(text[1 - shift :: 2].strip() for text in texts):
        return []
    grid = cut(_unspaced(rows), "trim")
    symbols = len(grid.flat) - grid.counts[" "]
    is_sure = is_walled(grid) or (symbols >= SPACED_SYMBOLS and grid.size[1] > 3)
    return ["spaced"] if is_sure else ["single", "spaced"]


def _is_grid_without_spaces(texts: list[str]) -> bool:
    """Says whether, with spaces taken out, the rows are equally long and have a visible floor."""
    packed = [text.replace(" ", "") for text in texts]
    return len({*map(len, packed)}) == 1 and has_own_floor(SymbolGrid(packed, []))


def _unspaced(rows: list[Line]) -> list[Line]:
    """Returns the rows without the spaces that part their cells: "# . #" becomes "#.#".

    Where a space may be floor, it keeps every other character instead.
    """
    texts = [row.text for row in filled(rows)]
    if _is_grid_without_spaces(texts):
        return [row.saying(row.text.replace(" ", "")) for row in rows]
    shift = min(map(indent_of, texts)) % 2
    return [row.saying(row.text[shift if row.text.strip() else 0 :: 2]) for row in rows]


def _as_double(rows: list[Line], texts: list[str]) -> list[str]:
    """Returns ["double"] if cells are surely two characters wide, and [] if they cannot be.

    If it is unsure, it returns ["single", "double"]. `texts` are those of the rows that are not
    blank.
    """
    if len(rows) < 3 or max(map(len, texts)) < 6 or _shift_of_pairs(texts) is None:
        return []
    grid = cut(_halved(rows), "trim")
    if grid.counts["0"] or grid.counts["1"]:
        return []
    wall = max(grid.counts.keys() - set(" ."), key=grid.counts.__getitem__)
    is_sure = grid.counts[wall] >= DOUBLED_WALLS
    if is_walled(grid) and wall not in BLOCKS:
        # In a small maze of the handouts' kind, a thick border is no evidence.
        is_sure = len(grid.rows) > 4 and any(wall in row[1:-1] for row in grid.rows[1:-1])
    return ["double"] if is_sure else ["single", "double"]


def _halves(text: str, shift: int) -> tuple[str, str]:
    """Splits a row of two-character cells into their left and right halves, as two strings.

    So "##S " gives "#S" and "# ". The cells begin at index `shift`, and [] counts as a solid block.
    """
    text = text[shift if text.strip() else 0 :].replace("[]", "██")
    return text[::2], (text + " ")[1::2]


def _shift_of_pairs(texts: list[str]) -> int | None:
    """Returns the index, 0 or 1, at which cells two characters wide begin in the rows, or None.

    Every pair must be one symbol twice, as "##", or a mark beside floor, as "S ". At least one must
    be a doubled symbol other than floor.
    """
    for shift in (0, 1) if min(map(indent_of, texts)) else (0,):
        pairs: set[tuple[str, str]] = set()
        for text in texts:
            pairs.update(zip(*_halves(text, shift), strict=False))
            doubled = {a for a, b in pairs if a == b} - set(" .")
            odd = [{a, b} for a, b in pairs if a != b]
            if any(pair & doubled or not pair & set(" .") for pair in odd):
                break
        else:
            return shift if doubled else None
    return None


def _halved(rows: list[Line]) -> list[Line]:
    """Returns the rows with each pair of characters made one cell: "##S ##" becomes "#S#"."""
    shift = _shift_of_pairs([row.text for row in filled(rows)]) or 0

    def half(left: str, right: str) -> str:
        """Merges the left and right halves of a row's cells, preferring a symbol to floor."""
        if left == right:
            return left
        pairs = zip(left, right, strict=False)
        return "".join(b if a in " ." and b != " " else a for a, b in pairs)

    return [row.saying(half(*_halves(row.text, shift))) for row in rows]
