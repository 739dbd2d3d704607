"""CSV that Excel opens with names intact and no live formulas."""

import csv
from collections.abc import Iterable
from io import StringIO

from .verdict import Verdict

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "'")


def sheet(rows: Iterable[Iterable[object]]) -> str:
    text = StringIO()
    csv.writer(text).writerows(map(_inert, row) for row in rows)
    return "\ufeff" + text.getvalue()  # without the mark, Excel does not take it for UTF-8


def as_written(cell: str) -> str:
    return cell.removeprefix("'")


def results_sheet(verdicts: Iterable[Verdict]) -> str:
    header = "student", "file", "verdict", "length", "shortest", "longer_by", "faults", "notes"
    rows = [
        (
            *(each.student, each.file, each.verdict, each.length),
            ("yes" if each.shortest else "no") if each.correct else "",
            each.longer_by,
            " ".join(fault.message for fault in each.faults),
            " ".join(each.notes),
        )
        for each in verdicts
    ]
    return sheet([header, *rows])


def _inert(cell: object) -> object:
    live = isinstance(cell, str) and (cell.startswith(FORMULA_STARTS) or cell.lstrip()[:1] == "=")
    return f"'{cell}" if live else cell
