"""course.toml: what a course's own site shows."""

import re
import tomllib
from typing import Any, NamedTuple

from ..errors import MazeError
from ..solvers.moves import DEFAULT_ORDER, parse_order
from ..solvers.table import ALGORITHMS, DEFAULT_ALGORITHM, algorithm_named
from ..views.textbook import LANGUAGES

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


LESSONS = {
    "static/lessons/lecture.toml": "The lecture",
    "static/lessons/loops.toml": "Why the skeleton loops",
    "static/lessons/three-searches.toml": "Deep, wide or aimed",
}


class Course(NamedTuple):
    title: str = "mazetrace"
    algorithm: str = DEFAULT_ALGORITHM
    order: str = DEFAULT_ORDER
    tabs: tuple[str, ...] = TABS
    downloads: tuple[str, ...] = DOWNLOADS
    mazes: tuple[Example, ...] = EXAMPLES
    language: str = "python"
    hide_listings: tuple[str, ...] = ()  # algorithms and languages
    lessons: tuple[str, ...] = tuple(LESSONS)
    compiler: bool = True


def read_course(text: str) -> Course:
    table = read_toml(text, "course.toml")
    try:
        return _course(table)
    except MazeError as error:
        raise MazeError(f"course.toml: {error}") from error


def read_toml(text: str, name: str) -> dict[str, Any]:
    """The table, without its `format`."""
    try:
        table = tomllib.loads("\n".join(text.replace("\xa0", " ").splitlines()))
    except tomllib.TOMLDecodeError as error:
        hint = ' Use straight quotes ("), not curly ones.' if re.search("[“”‘’]", text) else ""
        raise MazeError(f"{name}: {error}.{hint}") from error
    if str(table.pop("format", FORMAT)) != str(FORMAT):
        needs = "A later format needs a newer one."
        raise MazeError(f"{name}: This mazetrace reads format = {FORMAT}. {needs}")
    return table


def _course(table: dict[str, Any]) -> Course:
    if isinstance(table.get("hide_listings"), bool):
        table["hide_listings"] = [*LANGUAGES] if table["hide_listings"] else []
    texts = dict.fromkeys(["title", "algorithm", "order", "language"], str)
    lists = dict.fromkeys(["tabs", "downloads", "mazes", "hide_listings", "lessons"], list)
    check_table(table, {**texts, **lists, "compiler": bool})
    course = Course(**table)
    if not course.tabs or not course.mazes:
        raise MazeError("tabs and mazes need at least one entry each.")
    if len({str(file).rpartition("/")[2] for file in course.lessons}) < len(course.lessons):
        raise MazeError("Each lesson needs a file name of its own, as links call it by that.")
    return course._replace(
        title=course.title.strip() or Course().title,
        algorithm=algorithm_named(course.algorithm.strip().lower()).name,
        order=parse_order(course.order),
        tabs=chosen("tabs", course.tabs, TABS),
        downloads=chosen("downloads", course.downloads, DOWNLOADS),
        mazes=tuple(map(_example, table["mazes"])) if "mazes" in table else course.mazes,
        language=chosen("language", (course.language,), (*LANGUAGES,))[0],
        hide_listings=chosen("hide_listings", course.hide_listings, (*LANGUAGES, *ALGORITHMS)),
        lessons=tuple(map(file_on_site, course.lessons)),
    )


def check_table(table: dict[str, Any], kinds: dict[str, type]) -> None:
    described = {str: "text in quotes", list: "a list in [ ]", bool: "true or false"}
    for key, value in table.items():
        if key not in kinds:
            from difflib import get_close_matches  # not at start, which it would slow

            close = get_close_matches(key.lower(), kinds, 1)
            hint = f"Did you mean {close[0]}?" if close else f"Use {', '.join(kinds)}."
            if key in Course._fields:
                hint = "Move it above the first heading in [[ ]]."
            raise MazeError(f"“{key}” is not a setting here. {hint}")
        if not isinstance(value, kinds[key]):
            raise MazeError(f"{key} must be {described[kinds[key]]}.")


def chosen(setting: str, names: tuple[str, ...], known: tuple[str, ...]) -> tuple[str, ...]:
    names = tuple(
        str(name).strip().lower().removeprefix("your ").replace("++", "pp") for name in names
    )
    for name in names:
        if name not in known:
            raise MazeError(f"{setting} cannot hold “{name}”. Choose from {', '.join(known)}.")
    return tuple(name for name in known if name in names)


def file_on_site(name: object) -> str:
    file = str(name).strip().removeprefix("./")
    if not ON_THIS_SITE.fullmatch(file):
        raise MazeError(f'“{file}” must be a file inside the site, such as "mazes/a.txt".')
    return file


def _example(entry: object) -> Example:
    table: dict[str, Any] = entry if isinstance(entry, dict) else {"file": entry}
    check_table(table, {"name": str, "file": str, "weights": bool})
    file = file_on_site(table.get("file", ""))
    name = table.get("name") or file.rpartition("/")[2].removesuffix(".txt")
    return Example(name, file, table.get("weights", False))
