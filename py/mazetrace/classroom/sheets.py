"""This module writes CSV that Excel opens with names intact and no live formulas."""

import csv
from collections.abc import Iterable
from io import StringIO

from mazetrace.assignment.judge.verdict import ADDED, Verdict
from mazetrace.views.wording import printable

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "'")


def sheet(rows: Iterable[Iterable[object]]) -> str:
    """Returns rows as CSV text for Excel, with a ' before any cell that looks like a formula.

    The text begins with a byte order mark.
    """
    text = StringIO()
    csv.writer(text).writerows(map(_inert, row) for row in rows)
    return "\ufeff" + text.getvalue()  # without the mark, Excel does not take it for UTF-8


def as_written(cell: str) -> str:
    """Returns a CSV cell without the leading ' that `sheet` adds to disarm a formula."""
    return cell.removeprefix("'")


def results_sheet(verdicts: Iterable[Verdict]) -> str:
    """Returns the verdicts on students' solved mazes as CSV text, with a row for each."""
    header = "student", "file", "verdict", "length", "shortest", "longer_by", "faults", "notes"
    rows = [
        (
            *(each.student, each.file, each.verdict, each.length),
            ("yes" if each.shortest else "no") if each.correct else "",
            each.longer_by,
            " ".join(fault.message for fault in each.faults),
            " ".join(each.notes),
            *(each.platform_id, each.submitted, each.match, "; ".join(each.passed_over)),
            *(each.score, each.out_of),
        )
        for each in verdicts
    ]
    shown = [[printable(cell) if isinstance(cell, str) else cell for cell in row] for row in rows]
    return sheet([(*header, *ADDED), *shown])


def _inert(cell: object) -> object:
    """Puts a ' before a text that a spreadsheet would run as a formula."""
    live = isinstance(cell, str) and (cell.startswith(FORMULA_STARTS) or cell.lstrip()[:1] == "=")
    return f"'{cell}" if live else cell
