"""This module tells the page what it must know before it shows a maze."""

from itertools import permutations
from pathlib import PurePosixPath

from mazetrace.assignment.table import HANDOUT
from mazetrace.classroom.course.settings import LESSONS, TABS, Course, read_course
from mazetrace.mazes.errors import MazeError
from mazetrace.mazes.reading import read
from mazetrace.mazes.solvers.moves import DEFAULT_ORDER, HEURISTICS, Moves
from mazetrace.mazes.solvers.table import ALGORITHMS, MISTAKES, Algorithm
from mazetrace.mazes.trace import EFFECTS
from mazetrace.views.drawing import SHAPES, SIZES
from mazetrace.views.overlays import OVERLAYS
from mazetrace.views.textbook import LANGUAGES

from .shown import Data


def catalogue(course_text: str) -> Data:
    """Returns the course's settings, and the algorithms, languages and lessons on offer.

    A course.toml that cannot be read gives the usual settings, and a "problem" to show.
    """
    try:
        course, problem = read_course(course_text), ""
    except MazeError as error:
        course, problem = Course(), f"{error} The usual settings are used instead."
    nested: Data = {"mazes": [each._asdict() for each in course.mazes]}
    nested["rubric"] = course.rubric._asdict()
    nested["assignment"] = None if course.assignment == HANDOUT else course.assignment.as_table()
    hidden = [tab for tab in TABS if tab not in course.tabs]
    languages = (name for name in LANGUAGES if name not in course.hide_listings)
    maze, methods = read("SF"), ALGORITHMS | MISTAKES
    orders = map("".join, permutations(DEFAULT_ORDER))
    return {
        "course": course._asdict() | nested | {"hiddenTabs": hidden},
        "problem": problem,
        "drawing": {"shapes": SHAPES, "sizes": SIZES},
        "effects": [effect._asdict() for effect in EFFECTS],
        "orders": {order: ", ".join(Moves(maze, order).names.values()) for order in orders},
        "algorithms": {name: _described(each, course) for name, each in methods.items()},
        "heuristics": {name: name.capitalize() for name in HEURISTICS},
        "overlays": OVERLAYS,
        "languages": {name: LANGUAGES[name].title for name in languages},
        "lessons": [
            {"id": PurePosixPath(file).stem, "file": file, "title": LESSONS.get(file, "")}
            for file in course.lessons
        ],
    }


def _described(method: Algorithm, course: Course) -> Data:
    """Describes one algorithm for the page: its title, what it can do, and its listings' files."""
    facts = "title", "promise", "diagonal", "guided", "weighted"
    files = {
        language: f"static/listings/{method.listing}.{LANGUAGES[language].suffix}"
        for language in ("python", "pseudocode", *method.languages)
    }
    return {fact: getattr(method, fact) for fact in facts} | {
        "listings": files,
        "hidesListing": method.name in course.hide_listings,
        "isMistake": method.name in MISTAKES,
    }
