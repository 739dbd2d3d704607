"""The assignment that the page has in use. It comes with each request."""

from typing import Any

from mazetrace.assignment.table import HANDOUT, Assignment

table: dict[str, Any] | None = None
assignment: Assignment = HANDOUT


def use(wanted: dict[str, Any] | None) -> None:
    global table, assignment
    if wanted and wanted != table:
        from mazetrace.classroom.course.assignment_table import (
            read_assignment,  # not at start, which it would slow
        )

        assignment = read_assignment(wanted)
    table, assignment = wanted, assignment if wanted else HANDOUT
