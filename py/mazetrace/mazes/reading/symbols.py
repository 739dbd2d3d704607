"""This module has what all the stages of reading need to know about symbols."""

from collections.abc import Set

TERRAIN = "123456789"


def spell(symbols: Set[str]) -> str:
    """Returns the symbols as text for a message, with "space" for a blank, or "none" if empty."""
    return " ".join("space" if symbol == " " else symbol for symbol in sorted(symbols)) or "none"
