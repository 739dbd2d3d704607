"""This module reads what the words or the constants beside a maze say that its symbols mean."""

import re

from .statements import NAMES

ROLES = NAMES | {
    "finish": NAMES["finish"] + "|arrive",
    "wall": "wall|blocked|block|obstacle|barrier",
    "floor": "path|open|floor|free|empty|passage|walkable",
}
SYMBOL = r"""["'`]?([^\s"'`])["'`]?(?:'?s)?"""
MEANS = r" *(?:=+>?|->|:|-) *| (?:is|are|means?|represents?|for|marks?|denotes?|indicates?) "
PLACE = r"(?:on|at|from) (?:the |(?-i:(?=[A-Z])))"  # "start at 0" is about counting
# Each takes the words for one role. The first that is found is followed.
PHRASES = (
    rf"(?<![^\s(,;/]){SYMBOL}(?:{MEANS}){{role}}",  # 1 = wall
    rf"\b{{role}}(?:{MEANS}| {PLACE}){SYMBOL}(?![^\s,;.)])",  # start on the 3
    rf"\b{{role}} \({SYMBOL}\)",  # the goal (C)
    rf"(?<![^\s(,;/]){SYMBOL}(?:{MEANS}| +)(?:\w\w+ )+?\({{role}}(?: here)?\)",  # B = boat (start)
)
KIND_OF_CONSTANT = r"(?:_?(?:char|symbol|cell|tile|code|mark|marker|val|value)_?)?"


def legend(words: str, known: dict[str, str]) -> dict[str, str]:
    """Returns the symbols that a text states for "wall", "floor", "start" and "finish".

    They come from `words` such as "1 = wall", and from constants such as WALL, whose values are in
    `known`. A role is left out unless it is given exactly one symbol.
    """
    symbols = {}
    for role, names in ROLES.items():
        said = _said_in(words, names) + _constants_for(names, known)
        if len({*said}) == 1 and len(said[0]) == 1:
            symbols[role] = said[0]
    return symbols


def _said_in(words: str, names: str) -> list[str]:
    """Lists the symbols that phrases such as "1 = wall" give to one role.

    `names` is a pattern of the words for that role. Only the first kind of phrase found is used.
    """
    role = rf"(?:an? |the )?(?:{names})(?:s|ing)?\b"
    for phrase in PHRASES:
        said = re.findall(phrase.replace("{role}", role), words, re.I)
        if said:
            return said
    return []


def _constants_for(names: str, known: dict[str, str]) -> list[str]:
    """Lists the values, without quotes, of the constants named after one role, as WALL_CHAR is.

    `names` is a pattern of the words for that role.
    """
    naming = rf"{KIND_OF_CONSTANT}(?:{names}){KIND_OF_CONSTANT}"
    values = []
    for name, value in known.items():
        is_constant = name[0].isupper() or name == "wall" or not value.isdecimal()  # no counter
        if is_constant and re.fullmatch(naming, name, re.I):
            values.append(value.strip("\"'"))
    return values
