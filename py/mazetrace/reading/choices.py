"""What the user has said about how to read a text."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from ..maze import Position


class Choices(NamedTuple):
    wall: str | None = None
    start: Position | None = None
    finish: Position | None = None
    maze: int | None = None
    weights: bool = False
    plain: bool = False
    roles: Mapping[str, str] = MappingProxyType({})  # symbol: wall, floor, start or finish

    def symbols(self, role: str) -> set[str]:
        return {symbol for symbol, given in self.roles.items() if given == role}
