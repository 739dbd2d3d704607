"""The class as a whole: its table, and its commonest mistakes."""

import re
from collections import defaultdict
from typing import Any

from ..checking.sheet import sheet
from ..runners.sources import without_comments
from ..views.wording import printable
from .grade import Row

TITLES = {
    "compile-error": "Does not compile",
    "cycle": "Recurses in a ring",
    "endless-loop": "Has a loop that never ends",
    "repeats": "Explores dead ends again and again",
    "dropped": "Drops a recursive result",
    "carried-on": "Carries on after the finish",
    "untried": "Never tries a direction",
    "missed-finish": "Misses the finish",
    "finish-as-failure": "Reports the finish as failure",
    "wall-as-success": "Reports a wall as success",
    "through-wall": "Walks through a wall",
    "off-grid": "Leaves the grid",
    "swapped": "Swaps row and column",
    "left-marked": "Leaves dead ends marked",
    "misread": "Misreads the maze",
    "ignores-maze": "Ignores the maze",
    "out-of-bounds": "Indexes outside an array",
    "no-return": "Ends without a return",
}
COLUMNS = "student", "platform_id", "score", "passed", "total"


def commonest(rows: list[Row]) -> list[dict[str, Any]]:
    """The example is the index of the row that is otherwise the most nearly right."""
    by_kind = defaultdict(list)
    for index, row in enumerate(rows):
        if row["diagnosis"] and row["diagnosis"]["kind"]:
            by_kind[row["diagnosis"]["kind"]].append(index)
    return [
        {
            "title": TITLES.get(kind, kind),
            "count": len(indexes),
            "example": max(indexes, key=lambda index: rows[index]["passed"]),
        }
        for kind, indexes in sorted(by_kind.items(), key=lambda pair: -len(pair[1]))
    ]


def anonymous(files: dict[str, str], row: Row) -> dict[str, str]:
    """For the projector: without comments or the student's name. No line moves."""
    words = re.findall(r"[^\W\d_]{3,}", f"{row['name']} {row['header']}")
    names = re.compile(rf"\b(?:{'|'.join(words) or '(?!)'})\b", re.I)

    def blanked(name: str) -> str:
        text = without_comments(name, files[name])
        return re.sub(r'"[^"\n]* [^"\n]*"', lambda found: names.sub("…", found[0]), text)

    main, *others = files
    renamed = {f"example.{main.rpartition('.')[2]}": main} | {name: name for name in others}
    return {name: blanked(was) for name, was in renamed.items()}


def finding_of(row: Row) -> str:
    diagnosis = row["diagnosis"]
    if not diagnosis:
        return ""
    is_about_a_maze = diagnosis["kind"] != "compile-error"
    return (f"On “{diagnosis['maze']}”: " if is_about_a_maze else "") + str(diagnosis["message"])


def working_of(row: Row) -> list[str]:
    return [f"{item['points']:+g}  {item['reason']}" for item in row["items"]]


def is_grade_sheet(text: str) -> bool:
    return bool(re.match(r'\ufeff?"?student\W+platform_id\W+score', text))


def grade_sheet(rows: list[Row]) -> str:
    def cells(row: Row) -> list[object]:
        texts = row["set_apart"], " ".join(working_of(row)), finding_of(row), " ".join(row["notes"])
        found = [*map(row.get, COLUMNS), *texts, row.get("comment", ""), "; ".join(row["files"])]
        return [printable(cell) if isinstance(cell, str) else cell for cell in found]

    headings = *COLUMNS, "set_apart", "working", "diagnosis", "notes", "comment", "files"
    return sheet([headings, *map(cells, rows)])
