"""One run of a program on one maze, judged by what it wrote and printed."""

import re
from collections import Counter
from typing import NamedTuple

from ..assignment import ANSWER_FILE
from ..checking import check
from ..checking.verdict import Verdict, unreadable
from ..diagnosis.replay import TERMINAL_CODE
from ..maze import Maze
from ..runners.contract import Ending

LAST_LINES = 200
NUMBER = re.compile(r"(?<![\d.])\d+(?![\d%]|\.\d)")
# It ended by itself, or only waits for a key.
FINISHED = "done", "input"


class Attempt(NamedTuple):
    name: str
    maze: Maze
    ending: Ending
    verdict: Verdict
    file: str  # that holds the answer; empty if it was only printed

    @property
    def passed(self) -> bool:
        return self.verdict.correct and self.ending["kind"] in FINISHED

    def is_printed(self) -> bool:
        return check(self.maze, _printed(self.ending)).correct

    def states_length(self) -> bool:
        """On a line of its own kind: a list of moves holds every number, and states nothing."""
        for text in _printed(self.ending), self.ending.get("written", {}).get(self.file, ""):
            lines = [line for line in text.splitlines()[-LAST_LINES:] if len(line) < 300]
            kinds = Counter(NUMBER.sub("", line) for line in lines)
            for line in lines:
                numbers = NUMBER.findall(line)
                is_single = kinds[NUMBER.sub("", line)] <= 2 and len(numbers) <= 4
                if is_single and str(self.verdict.length) in numbers:
                    return True
        return False


def attempt(name: str, maze: Maze, ending: Ending) -> Attempt:
    """Another file, or the screen, counts only if the assignment's file was not written."""
    written = ending.get("written", {})
    if ANSWER_FILE in written:
        return Attempt(name, maze, ending, check(maze, written[ANSWER_FILE]), ANSWER_FILE)
    found = [(check(maze, text), file) for file, text in list(written.items())[:5]]
    if printed := _printed(ending):
        found.append((check(maze, printed), ""))
    nothing = unreadable(f"It wrote no {ANSWER_FILE}, and printed no maze."), ""
    answers = [each for each in found if each[0].verdict != "unreadable"]
    best = max(answers, key=lambda each: (each[0].correct, bool(each[0].marks)), default=nothing)
    return Attempt(name, maze, ending, *best)


def _printed(ending: Ending) -> str:
    return TERMINAL_CODE.sub("", ending.get("stdout", ""))
