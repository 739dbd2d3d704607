"""What was made of a run, or of a log."""

from typing import Literal, NamedTuple

from mazetrace.assignment.judge.answers import Answer
from mazetrace.mazes.maze import Position
from mazetrace.runners.contract import LINES_PER_FILE, Ending, Program, Run

from .replay import Replay, described


class Finding(NamedTuple):
    kind: str  # "seen" says what happened, with no guess at the cause
    step: int
    at: Position | None
    line: int
    what: str
    cycle: tuple[Position, ...] = ()

    def sentence(self, files: list[str]) -> str:
        parts = [f"step {self.step}"] if self.step else []
        if self.at:
            parts.append(f"cell {self.at}")
        if self.line:
            parts.append(described(self.line, files))
        said = f"{', '.join(parts)}: {self.what}" if parts else self.what
        return said[0].upper() + said[1:]


class Outcome(NamedTuple):
    replay: Replay
    verdict: Literal["correct", "wrong", "unjudged"]
    summary: str
    finding: Finding | None = None
    notes: tuple[str, ...] = ()
    has_path: bool = True  # or there is none to give; if not, it only reached the finish
    errors: tuple[Finding, ...] = ()  # the compiler's
    run: Run = Run(Program({}, ""), [], Ending("done"))
    answer: Answer | None = None
    maze_used: Literal["given", "own", "none"] = "given"

    @property
    def passed(self) -> bool:
        return self.verdict == "correct"

    @property
    def cause(self) -> str | None:
        return self.finding.kind if self.finding and self.finding.kind != "seen" else None

    @property
    def place(self) -> tuple[str | None, int | None]:
        """The file of the finding, and its line within that file."""
        file, line = divmod(self.finding.line if self.finding else 0, LINES_PER_FILE)
        return (self.replay.files[file], line) if line else (None, None)


def wrong(replay: Replay, finding: Finding, *notes: str) -> Outcome:
    return Outcome(replay, "wrong", finding.sentence(replay.files), finding, notes)
