"""Records Python's answers for the opening maze and the lessons, so that they play before it loads.

Each request is made as the page makes it. If one ever differs, the page only waits for Python.
"""

import json
from math import isnan
from typing import Any

from mazetrace.classroom.course.settings import read_course
from mazetrace.classroom.course.stops import Stop
from mazetrace.classroom.submissions.archives import decoded
from mazetrace.web import answer
from mazetrace.web.shown import Data

MOST_STEPS = 3000  # that get a recorded sentence
SHOWN = "text", "choices", "diagonal", "overlay"


def recordings(site: dict[str, bytes]) -> dict[str, bytes]:
    """Works out Python's replies for the opening maze and the lessons, as two JSON files by name.

    With them, the page can play those before Python has loaded. It writes nothing to disk.
    """
    opening, lessons = Recorder(site), Recorder(site)
    catalogue = opening.ask("starting.catalogue", course_text=opening.text("course.toml"))
    course = catalogue["course"]
    first = course["mazes"][0]
    stop = Stop(weights=first["weights"], algorithm=course["algorithm"], order=course["order"])
    opening.solve(catalogue, stop.place(opening.text(first["file"])))
    for name in course["lessons"]:
        lessons.lesson(catalogue, name)
    return {"recorded/opening.json": opening.saved(), "recorded/lessons.json": lessons.saved()}


class Recorder:
    """This makes the page's requests of Python, and keeps the replies to be saved in the site."""

    def __init__(self, site: dict[str, bytes]) -> None:
        self.site = site
        # By request: its reply, and the replies about that run, by their requests in turn.
        self.replies: Data = {}
        self.assignment = read_course(self.text("course.toml")).assignment.as_table()

    def text(self, name: str) -> str:
        """Returns the text of one of the site's files."""
        return decoded(self.site[name])

    def saved(self) -> bytes:
        """Returns all the recorded replies as compact JSON. It writes no file."""
        return json.dumps(self.replies, separators=(",", ":")).encode()

    def ask(self, request: str, about: Data | None = None, /, **arguments: Any) -> Any:
        """Makes a request, such as "solving.solve", as the page would, and records the reply.

        It goes in the dict `about` if that is given, and otherwise in `replies`. It returns the
        reply's value, or None if the reply is an error.
        """
        text, buffers = answer(request, json.dumps(arguments | {"assignment": self.assignment}))
        packed = [[getattr(each, "typecode", "B"), _numbers(each)] for each in buffers]
        replies = self.replies if about is None else about
        replies.setdefault(_key(request, arguments), {"reply": text, "buffers": packed})
        return json.loads(text).get("value")

    def lesson(self, catalogue: Data, name: str) -> None:
        """Records the replies that the page needs to show the lesson in the file `name`.

        A stop of the lesson, which is one of its screens, is skipped if it shows a maze being
        generated.
        """
        source = self.text(name)
        needed = self.ask("teaching.lesson", source=source, name=name)["files"]
        files = {file: self.text(file) for file in needed}
        for stop in self.ask("teaching.lesson", source=source, name=name, files=files)["stops"]:
            place = stop["place"]
            if place["tab"] == "compare":
                self.ask("racing.race", **{key: place[key] for key in (*SHOWN, "entrants")})
            elif not place["carve"]:
                self.solve(catalogue, place)

    def solve(self, catalogue: Data, place: Data) -> None:
        """Solves a maze as the page would, and records the replies for playing that search.

        Those are its steps, their sentences and its code listings. `place` has the maze and the
        search's options, and `catalogue` names the listings' files. A search of more than
        MOST_STEPS steps is not kept.
        """
        how = {key: place[key] for key in (*SHOWN, "algorithm", "order", "heuristic", "weight")}
        key = _key("solving.solve", how)
        run = self.ask("solving.solve", **how)
        if not run:
            return
        steps = len(self.replies[key]["buffers"][run["events"]["buffer"]][1])
        if steps > MOST_STEPS:
            del self.replies[key]  # it would be a long download of its own
            return
        about = self.replies[key].setdefault("about", {})
        for step in range(steps + 1):
            self.ask("shown.sentence", about, slot="solve", step=step)
        algorithm, step = place["algorithm"], steps if place["step"] is None else place["step"]
        if place["predict"]:
            self.ask("predicting.quiz", about, first_step=step)
        self.ask("solving.engine", algorithm=algorithm)
        files = catalogue["algorithms"][algorithm]["listings"]
        for language, file in files.items():
            shown, source = self.text(file), self.text(files["python"])
            self.ask("solving.textbook", source=shown, algorithm=algorithm, language=language)
            if place["line"]:
                listings = {"source": source, "language": language, "shown": shown}
                self.ask("teaching.lines", about, step=step, **listings)


def _numbers(buffer: Any) -> list[float | None]:
    """Lists a buffer's numbers for JSON, with None in place of NaN."""
    return [None if isnan(each) else each for each in buffer]  # JSON has no NaN


def _key(request: str, arguments: Data) -> str:
    """Returns the dict key for a recorded reply: the request's name and its arguments as JSON.

    The arguments are sorted. It must match what keyOf in recorded.js makes.
    """
    text = json.dumps(arguments, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    return request + text
