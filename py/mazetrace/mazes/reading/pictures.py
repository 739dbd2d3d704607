"""Proposes the grids that a block could be: a character a cell, spaced, two wide or thin."""

import re
from dataclasses import replace

from mazetrace.mazes.errors import Option
from mazetrace.mazes.maze import check_size

from .choices import EDGES, FORMS
from .draft import Draft
from .edges import cut, has_own_floor, is_walled, likely_edges
from .grid import Grid
from .indents import dedented, indented, is_ragged, lost_indents
from .lines import Line, filled, indent_of, span
from .roles import BLOCKS
from .thin import thin_grid

LAYOUTS = {"spaced": "cells separated by spaces", "double": "cells two symbols wide"}
# Any fewer than these could fall into line by chance.
SPACED_SYMBOLS = 10
DOUBLED_WALLS = 5


def propose_indents(draft: Draft) -> list[Draft]:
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
    """Cells that the user picked were picked on the first grid."""
    choices = drafts[0].choices
    return drafts[:1] if choices.plain or choices.start or choices.finish else drafts


def _single_spaced(rows: list[Line], separator: str) -> list[Line]:
    """Drops empty lines if every other line is one, or if a row of floor would not be empty."""
    full, inner = filled(rows), rows[span(rows)]
    if len(full) > 2 and not any(row.text for row in inner[1::2]):
        return inner[::2]
    is_untrimmed = any(row.text.endswith(" ") for row in full) or separator in (",", ";")
    return [row for row in rows if row.text or not is_untrimmed]


def _likely_forms(rows: list[Line]) -> list[str]:
    texts = [row.text for row in filled(rows)]
    return _as_spaced(rows, texts) or _as_double(rows, texts) or ["single"]


def _as_spaced(rows: list[Line], texts: list[str]) -> list[str]:
    if len(rows) < 2 or any(re.search(r"\S\S", text) for text in texts):
        return []
    if _squeezed(texts):
        return ["spaced"]
    shift = min(map(indent_of, texts)) % 2
    if max(map(len, texts)) < 5 or any(text[1 - shift :: 2].strip() for text in texts):
        return []
    grid = cut(_unspaced(rows), "trim")
    symbols = len(grid.flat) - grid.counts[" "]
    is_sure = is_walled(grid) or (symbols >= SPACED_SYMBOLS and grid.size[1] > 3)
    return ["spaced"] if is_sure else ["single", "spaced"]


def _squeezed(texts: list[str]) -> bool:
    """Whether the rows make a full grid with their spaces taken out."""
    packed = [text.replace(" ", "") for text in texts]
    return len({*map(len, packed)}) == 1 and has_own_floor(Grid(packed, []))


def _unspaced(rows: list[Line]) -> list[Line]:
    texts = [row.text for row in filled(rows)]
    if _squeezed(texts):
        return [row.saying(row.text.replace(" ", "")) for row in rows]
    shift = min(map(indent_of, texts)) % 2
    return [row.saying(row.text[shift if row.text.strip() else 0 :: 2]) for row in rows]


def _as_double(rows: list[Line], texts: list[str]) -> list[str]:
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
    text = text[shift if text.strip() else 0 :].replace("[]", "██")
    return text[::2], (text + " ")[1::2]


def _shift_of_pairs(texts: list[str]) -> int | None:
    """Where the pairs begin, if each is a doubled symbol or a mark beside floor."""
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
    shift = _shift_of_pairs([row.text for row in filled(rows)]) or 0

    def half(left: str, right: str) -> str:
        if left == right:
            return left
        pairs = zip(left, right, strict=False)
        return "".join(b if a in " ." and b != " " else a for a, b in pairs)

    return [row.saying(half(*_halves(row.text, shift))) for row in rows]
