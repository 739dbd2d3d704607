"""What the checker found."""

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from mazetrace.mazes.maze import Maze, Position
from mazetrace.views.wording import both_counts, counted

ADDED = "platform_id", "submitted", "match", "passed_over", "score", "out_of"


class Fault(NamedTuple):
    kind: str
    cell: Position | None
    message: str


@dataclass(frozen=True)
class Verdict:
    """Faults make a submission wrong. Notes are about form, and never do."""

    verdict: Literal["correct", "wrong", "undecided", "unreadable", "absent", "scored"]
    length: int | None = None
    longer_by: int | None = None
    faults: list[Fault] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    file: str = ""
    student: str = ""
    maze: Maze | None = field(default=None, repr=False)
    marks: frozenset[int] = field(default=frozenset(), repr=False)
    platform_id: str = ""
    submitted: str = ""
    match: str = ""  # to a student of the class set: sure, guess or unknown
    passed_over: list[str] = field(default_factory=list)
    score: int | None = None  # of a prediction
    out_of: int | None = None
    doubt: str = "The marks may form one path, but the search for it ran out. Check it by eye."
    symbols: str = ""  # in which the path is drawn
    said: str = ""  # of a right answer that is no path

    @property
    def correct(self) -> bool:
        return self.verdict == "correct"

    @property
    def shortest(self) -> bool:
        return self.longer_by == 0

    @property
    def summary(self) -> str:
        if self.faults:
            return " ".join(fault.message for fault in self.faults)
        if self.said:
            return self.said
        if self.verdict == "undecided":
            return self.doubt
        if self.verdict == "scored":
            return f"Predicted {self.score} of {self.out_of}."
        if self.verdict == "absent":
            return "Nothing was handed in."
        if self.length is None:
            return "This maze has no solution, and no path is marked."
        longer = f"{counted(self.longer_by or 0, 'cell')} longer than the shortest"
        compared = "shortest on this maze" if self.shortest else longer
        return f"{both_counts(self.length)}, {compared}."

    def as_dict(self) -> dict[str, Any]:
        names = "file", "student", "verdict", "length", "shortest", "longer_by", "summary", "notes"
        facts = {name: getattr(self, name) for name in names}
        facts["faults"] = [fault._asdict() for fault in self.faults]
        return facts | {name: getattr(self, name) for name in ADDED}


def unreadable(message: str) -> Verdict:
    return Verdict("unreadable", faults=[Fault("unreadable", None, message)])
