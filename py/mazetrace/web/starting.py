"""What the page must know before it shows a maze: the course, and what it can offer."""

from itertools import permutations
from pathlib import PurePosixPath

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
    try:
        course, problem = read_course(course_text), ""
    except MazeError as error:
        course, problem = Course(), f"{error} The usual settings are used instead."
    nested: Data = {"mazes": [each._asdict() for each in course.mazes]}
    nested["rubric"] = course.rubric._asdict()
    nested["assignment"] = course.assignment.as_table() if course.assignment.is_declared else None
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
