"""What the stages of reading all need to know about symbols."""

from collections.abc import Set

TERRAIN = "123456789"


def spell(symbols: Set[str]) -> str:
    return " ".join("space" if symbol == " " else symbol for symbol in sorted(symbols)) or "none"
