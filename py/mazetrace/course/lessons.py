"""A lesson's file: a title, and a sequence of stops."""

from collections.abc import Callable
from typing import Any, NamedTuple

from ..errors import MazeError
from ..reading import read
from ..solvers import search
from ..solvers.moves import DEFAULT_ORDER, parse_order
from ..solvers.table import DEFAULT_ALGORITHM, algorithm_named
from ..views.overlays import OVERLAYS
from ..views.questions import questions
from .tables import check_table, chosen, file_on_site, read_toml

KINDS: dict[str, Any] = {"text": str, "maze": str, "algorithm": str, "order": str}
KINDS |= {"weights": bool, "predict": bool, "compare": list, "show": list, "step": object}
SHOWN = "tree", *OVERLAYS


class Stop(NamedTuple):
    text: str = ""
    maze: str = ""  # the maze itself, or a file on the site
    weights: bool = False
    algorithm: str = DEFAULT_ALGORITHM
    order: str = DEFAULT_ORDER
    compare: tuple[str, ...] = ()
    step: int | None = 0  # None is the last
    show: tuple[str, ...] = ()
    predict: bool = False

    @property
    def file(self) -> str:
        return "" if "\n" in self.maze.strip() else self.maze.strip()


class Lesson(NamedTuple):
    title: str
    stops: list[Stop]


def read_lesson(source: str, name: str) -> Lesson:
    """A stop keeps the maze, the algorithm and the order of the one before."""
    table = read_toml(source, name)
    stops = [Stop()]
    place = name
    try:
        check_table(table, {"title": str, "stops": list})
        if not table.get("stops"):
            raise MazeError("A lesson needs at least one [[stops]].")
        for number, entry in enumerate(table["stops"], 1):
            place = f"{name}, stop {number}"
            stops.append(_stop(entry, stops[-1]))
    except MazeError as error:
        raise MazeError(f"{place}: {error}") from error
    return Lesson(table.get("title", "").strip() or name, stops[1:])


def rehearse(lesson: Lesson, name: str, text_of: Callable[[str], str]) -> None:
    """Runs every stop, to find the mistakes that only a search can show."""
    for number, stop in enumerate(lesson.stops, 1):
        try:
            maze = read(text_of(stop.file) if stop.file else stop.maze, weights=stop.weights)
            runs = [search(maze, each, stop.order) for each in stop.compare or [stop.algorithm]]
            length = max(len(run.trace) for run in runs)
            if (step := length if stop.step is None else stop.step) > length:
                raise MazeError(f"step is {step}, but the search has only {length} steps.")
            if stop.predict and not any(each.step >= step for each in questions(runs[0])):
                raise MazeError(f"predict needs a choice, and there is none from step {step} on.")
        except MazeError as error:
            raise MazeError(f"{name}, stop {number}: {error}") from error


def _stop(entry: object, before: Stop) -> Stop:
    if not isinstance(entry, dict):
        raise MazeError("Begin each stop with [[stops]].")
    check_table(entry, KINDS)
    weights = before.weights and "maze" not in entry
    stop = Stop("", before.maze, weights, before.algorithm, before.order)._replace(**entry)
    step = str(stop.step).strip().lower()
    if not (stop.text.strip() and stop.maze.strip()):
        raise MazeError("A stop needs text, and the first also needs a maze.")
    if not (step == "last" or step.isdecimal()):
        raise MazeError('step must be a whole number from 0, or "last".')
    if len(stop.compare) not in (0, 2, 3, 4) or (stop.compare and stop.predict):
        raise MazeError("compare needs two to four algorithms, and cannot go with predict.")
    if len(set(show := chosen("show", stop.show, SHOWN)) - {"tree"}) > 1:
        raise MazeError(f"show can hold only one of {', '.join(OVERLAYS)}.")
    return stop._replace(
        text=" ".join(stop.text.split()),
        maze=file_on_site(stop.file) if stop.file else stop.maze,
        algorithm=algorithm_named(stop.algorithm.strip().lower()).name,
        order=parse_order(stop.order),
        compare=tuple(algorithm_named(str(each).strip().lower()).name for each in stop.compare),
        step=None if step == "last" else int(step),
        show=show,
    )
