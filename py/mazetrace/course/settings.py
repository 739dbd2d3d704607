"""course.toml: what a course's own site shows."""

import re
import tomllib
from typing import Any, NamedTuple

from ..errors import MazeError
from ..solvers.moves import DEFAULT_ORDER, parse_order
from ..solvers.table import DEFAULT_ALGORITHM, algorithm_named

FORMAT = 1
TABS = "solve", "draw", "compare", "code", "check", "assign"
DOWNLOADS = "solved", "png", "svg", "gif", "sheet"
ON_THIS_SITE = re.compile(r"(?!.*(^|/)\.\.?(/|$))[^/\\:]+(/[^/\\:]+)*")


class Example(NamedTuple):
    name: str
    file: str
    weights: bool = False


EXAMPLES = (
    Example("The lecture's maze", "static/mazes/lecture.txt"),
    Example("Loops", "static/mazes/loops.txt"),
    Example("Deep dead ends", "static/mazes/dead-ends.txt"),
    Example("An open room", "static/mazes/open-room.txt"),
    Example("No solution", "static/mazes/no-solution.txt"),
    Example("An island", "static/mazes/island.txt"),
    Example("Thin walls", "static/mazes/thin-walls.txt"),
    Example("Terrain costs", "static/mazes/terrain.txt", weights=True),
)


class Course(NamedTuple):
    title: str = "mazetrace"
    algorithm: str = DEFAULT_ALGORITHM
    order: str = DEFAULT_ORDER
    tabs: tuple[str, ...] = TABS
    downloads: tuple[str, ...] = DOWNLOADS
    mazes: tuple[Example, ...] = EXAMPLES


def read_course(text: str) -> Course:
    try:
        return _course(tomllib.loads("\n".join(text.replace("\xa0", " ").splitlines())))
    except tomllib.TOMLDecodeError as error:
        hint = ' Use straight quotes ("), not curly ones.' if re.search("[“”‘’]", text) else ""
        raise MazeError(f"course.toml: {error}.{hint}") from error
    except MazeError as error:
        raise MazeError(f"course.toml: {error}") from error


def _course(table: dict[str, Any]) -> Course:
    if str(table.pop("format", FORMAT)) != str(FORMAT):
        raise MazeError(
            f"This mazetrace reads format = {FORMAT}. A later format needs a newer one."
        )
    kinds = dict.fromkeys(["title", "algorithm", "order"], str)
    _check_table(table, {**kinds, "tabs": list, "downloads": list, "mazes": list})
    course = Course(**table)
    if not course.tabs or not course.mazes:
        raise MazeError("tabs and mazes need at least one entry each.")
    return course._replace(
        title=course.title.strip() or Course().title,
        algorithm=algorithm_named(course.algorithm.strip().lower()).name,
        order=parse_order(course.order),
        tabs=_chosen("tabs", course.tabs, TABS),
        downloads=_chosen("downloads", course.downloads, DOWNLOADS),
        mazes=tuple(map(_example, table["mazes"])) if "mazes" in table else course.mazes,
    )


def _check_table(table: dict[str, Any], kinds: dict[str, type]) -> None:
    described = {str: "text in quotes", list: "a list in [ ]", bool: "true or false"}
    for key, value in table.items():
        if key not in kinds:
            from difflib import get_close_matches  # not at start, which it would slow

            close = get_close_matches(key.lower(), kinds, 1)
            hint = f"Did you mean {close[0]}?" if close else f"Use {', '.join(kinds)}."
            if key in Course._fields:
                hint = "Move it above the first [[mazes]]."
            raise MazeError(f"“{key}” is not a setting here. {hint}")
        if not isinstance(value, kinds[key]):
            raise MazeError(f"{key} must be {described[kinds[key]]}.")


def _chosen(setting: str, names: tuple[str, ...], known: tuple[str, ...]) -> tuple[str, ...]:
    names = tuple(str(name).strip().lower().removeprefix("your ") for name in names)
    for name in names:
        if name not in known:
            raise MazeError(f"{setting} cannot hold “{name}”. Choose from {', '.join(known)}.")
    return tuple(name for name in known if name in names)


def _example(entry: object) -> Example:
    table: dict[str, Any] = entry if isinstance(entry, dict) else {"file": entry}
    _check_table(table, {"name": str, "file": str, "weights": bool})
    file = table.get("file", "").strip().removeprefix("./")
    if not ON_THIS_SITE.fullmatch(file):
        raise MazeError(f'Each maze needs a file inside the site, such as "mazes/a.txt": “{file}”.')
    name = table.get("name") or file.rpartition("/")[2].removesuffix(".txt")
    return Example(name, file, table.get("weights", False))
