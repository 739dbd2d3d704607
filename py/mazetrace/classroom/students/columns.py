"""Works out what each column of a roster holds, from its heading or else from its cells."""

import re
import unicodedata
from typing import NamedTuple

from mazetrace.classroom.spreadsheet import CsvRow

HEADINGS = {
    "first": r"(student)?(first|given|fore)(name)?s?|vorname|prenom|voornaam|nombre|fornamn",
    "last": r"(student)?(last|family|sur)(name)?s?|nachname|familienname|nom(defamille)?"
    r"|achternaam|apellidos?|cognome|efternamn",
    "name": r"(student|full|display|studentfull)?names?|students?|learners?|participants?"
    r"|naam|nome",
    "id": r"(student|sis|org|user|orgdefined)?(user|login)?(id|number|no|idnumber|username)"
    r"|login|netid|(student)?e?mail(address|adresse)?|identifier|matrikelnummer",
}
ALSO_NAMES = {"no", "given", "last", "first", "fore", "family", "sur", "nom", "nome", "mail"}
IS_ID = re.compile(r"\S+@\S+|[A-Za-z]{0,3}[\d.,+-]*\d")
IS_GROUP = re.compile(r"(lab|sec(tion)?|group|class|tut(orial)?|team|year)\b.*|.*\d.*", re.I)
HEADING_WITHIN = 10  # rows
WIDEST = 50


class Columns(NamedTuple):
    """This says what a roster's columns hold, by index, with notices on how that was decided."""

    heading: CsvRow  # line 0 if there is none
    roles: dict[int, str]
    notices: list[str]


def find_columns(rows: list[CsvRow]) -> Columns:
    """Finds a roster's row of headings, if it has one, and the role of each column.

    A role is such as "first", "last", "name" or "id". With no known headings, the only role given
    is "other", for columns to ignore. The result has notices that tell the user how the roster was
    read.
    """
    found = [row for at, row in enumerate(rows[:HEADING_WITHIN]) if _is_heading(row, rows[:at])]
    if found:
        heading = max(found, key=lambda row: len(roles_of(row.cells)))
        roles = _settled(roles_of(heading.cells), heading, rows)
        named = [heading.cells[at] for at, role in roles.items() if role != "id"]
        named = named or [heading.cells[min(roles)]]
        said = f"Line {heading.line} was read as headings, and the students start below it."
        notices = [f"{said} Names are from: {', '.join(named)}."]
        for line, cells in rows[: rows.index(heading)]:
            notices.append(f"Line {line}, “{cells[0][:40]}”, is above them, so it was passed over.")
        return Columns(heading, roles, notices)
    heading, notices = CsvRow(0, []), []
    if _is_unknown_heading(rows):
        heading, rows = CsvRow(rows[0].line, []), rows[1:]
        notices = [f"Line {heading.line} has no ID, unlike the rest, so it was read as headings."]
    width = max((len(row.cells) for row in rows), default=0)
    others = [at for at in range(min(width, WIDEST)) if _is_other(rows, at)]
    notices += [f"Column {at + 1} is not part of the names, so it was left out." for at in others]
    if width - len(others) > 1:
        notices.append("With no headings, each line is one student, named by its first two cells.")
    return Columns(heading, dict.fromkeys(others, "other"), notices)


def _word(cell: str) -> str:
    """Returns only the cell's letters and digits, in lower case."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", cell)).lower()


def roles_of(cells: list[str]) -> dict[int, str]:
    """Returns "first", "last", "name" or "id" for each heading that means one, by its index.

    Any other heading is left out.
    """
    return {
        column: role
        for column, cell in enumerate(cells)
        for role, pattern in HEADINGS.items()
        if re.fullmatch(pattern, _word(cell))
    }


def _is_heading(row: CsvRow, above: list[CsvRow]) -> bool:
    """Says whether a row is a roster's headings, as it is if two of its cells are known ones.

    With only one, that word must not be a possible surname, and the rows `above` must look like
    titles.
    """
    roles = roles_of(row.cells)
    if len(roles) != 1:
        return len(roles) > 1
    width = sum(map(bool, row.cells))
    is_after_titles = all(sum(map(bool, each.cells)) < max(width, 2) for each in above)
    is_test_student = [*map(_word, row.cells[:2])] == ["student", "test"]
    may_be_a_name = _word(row.cells[min(roles)]) in ALSO_NAMES
    return is_after_titles and not may_be_a_name and not is_test_student


def _settled(roles: dict[int, str], heading: CsvRow, rows: list[CsvRow]) -> dict[int, str]:
    """Returns the columns' roles, corrected where one heading changes what another means.

    "Name" beside "Surname" is the first name, and the reverse, unless its cells hold both. In a
    Brightspace list with no names, "Username" gets the role "username".
    """
    columns = {role: at for at, role in reversed(roles.items())}
    words = [_word(cell) for cell in heading.cells]
    for part, other in ("first", "last"), ("last", "first"):
        if "name" in columns and part in columns and other not in columns:
            whole, at = columns["name"], columns[part]
            below = (row.cells for row in rows if row.line > heading.line)
            body = [cells for cells in below if len(cells) > max(whole, at)]
            if sum(cells[at] in cells[whole] for cells in body) * 2 < len(body):
                roles = roles | {whole: other}
    if not columns.keys() - {"id"} and {"orgdefinedid", "username"} <= set(words):
        roles = roles | {words.index("username"): "username"}
    return roles


def _is_unknown_heading(rows: list[CsvRow]) -> bool:
    """Says whether a roster's first row must be headings, as it alone has no student's ID."""
    has_id = [any(map(IS_ID.fullmatch, row.cells)) for row in rows]
    is_as_wide = len({sum(map(bool, row.cells)) for row in rows[:3]}) == 1
    return len(rows) > 2 and is_as_wide and not has_id[0] and all(has_id[1:])


def _is_other(rows: list[CsvRow], at: int) -> bool:
    """Says whether a roster's column `at` holds such things as lab groups, and no names or IDs.

    That is if every cell looks like a group's name or is one letter, or if it follows a column of
    full names and has at most half as many different values as cells.
    """
    cells = [row.cells[at] for row in rows if at < len(row.cells) and row.cells[at]]
    rest = (filter(None, row.cells[:at] + row.cells[at + 1 :]) for row in rows)
    has_no_name = any(all(map(IS_ID.fullmatch, others)) for others in rest)
    if not cells or any(map(IS_ID.fullmatch, cells)) or has_no_name:
        return False
    if all(IS_GROUP.fullmatch(cell) or (len(cell) == 1 and cell.isascii()) for cell in cells):
        return True
    follows_full_names = at > 0 and all(" " in row.cells[0] for row in rows)
    return follows_full_names and len(set(cells)) <= len(cells) / 2
