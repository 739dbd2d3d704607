"""Listings, stepping by line, and lessons."""

from ..course.lessons import read_lesson, rehearse
from ..solvers.solution import Solution
from ..views.line_notes import notes_at
from ..views.narration import Narrator
from ..views.stepper import Stepper
from .shown import Data
from .solving import solved

latest: list[tuple[Stepper, Narrator]] = []


def lines(source: str, step: int) -> list[Data]:
    """`source` is the Python listing of the search on screen."""
    return notes_at(*_stepper(solved(), source), step)


def next_break(source: str, step: int, line: int, markers: list[str]) -> tuple[int, int] | None:
    """The step and line at which a line with one of these markers next runs."""
    steps = _stepper(solved(), source)[0].steps
    for number in range(step, len(steps)):
        for index, moment in enumerate(steps[number]):
            if moment.marker in markers and not moment.returned and (number, index) > (step, line):
                return number, index
    return None


def lesson(source: str, name: str, files: dict[str, str] | None = None) -> Data:
    """Without `files`, it only says which maze files the lesson needs."""
    found = read_lesson(source, name)
    if files is None:
        return {"title": found.title, "files": sorted({stop.file for stop in found.stops} - {""})}
    rehearse(found, name, files.__getitem__)
    stops = [stop._replace(maze=files.get(stop.file, stop.maze))._asdict() for stop in found.stops]
    return {"title": found.title, "stops": stops}


def _stepper(solution: Solution, source: str) -> tuple[Stepper, Narrator]:
    if not latest or latest[0][0].solution is not solution:
        latest[:] = [(Stepper(solution, source), Narrator(solution))]
    return latest[0]
