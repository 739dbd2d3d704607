"""What went wrong in a run, and where."""

from typing import NamedTuple

from ..maze import Position
from ..runners.lines import described


class Finding(NamedTuple):
    kind: str
    step: int
    at: Position | None
    line: int
    what: str
    cycle: tuple[Position, ...] = ()
    file: str = ""

    @property
    def sentence(self) -> str:
        parts = [f"step {self.step}"] if self.step else []
        if self.at:
            parts.append(f"cell {self.at}")
        if self.line:
            parts.append(described(self.line, self.file))
        said = f"{', '.join(parts)}: {self.what}" if parts else self.what
        return said[0].upper() + said[1:]
