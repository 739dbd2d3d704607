"""This module works out what a file is, and whose, from its name."""

import re

from .archives import File

USUAL_NAME = re.compile(
    r"(?:^|[\W_]+|(?<=[a-z])(?=[A-Z])|(?=(?i:(?:un)?solved)))"
    r"(?i:(?:un|my)?(?:solved|solution|maze|output|result|readme|answer|prediction|note|out|main)+s?)"
    r"(?![a-z]).*"
)
PROGRAM_NAME = re.compile(
    r"(^|[\W_]+|(?<=[a-z])(?=[A-Z]))(?i:(my|main|maze|solver|solution|source)[\W_]*)+$"
)
VERSION_WORDS = re.compile(
    r"((my|main|maze|solver?|solution|source|consoleapplication|project|program|assignment|lab|hw"
    r"|old|new|final|latest|backup|copy|draft|scratch|test|hello|world|untitled|te?mp|version|v|part"
    r"|bfs|dfs|astar|recursive|iterative|shortest|extra|credit|ec|gui|demo|generator|driver)\d*)+"
)
NOT_ANSWERS = re.compile(r"(readme|cmake\w+|license|requirements|notes?|report|log)\.txt$|a\.out$")
BLANK_MAZE = re.compile(r"unsolved|(^|[\W_])(maze|input|blank)(-\d+| ?\(\d+\))?\.txt$")
NONE, BLANK, TEXT, SOLVED = range(4)


def answer_likelihood(file: File) -> int:
    """Ranks from its name how likely a file is to be a student's answer, from 0 to 3.

    The ranks are NONE, BLANK for the unsolved maze, TEXT for any other text file, and SOLVED for a
    name with "solved" in it. A file that has a `rank` already gets that.
    """
    if file.rank is not None:
        return file.rank
    name = file.name.lower()
    if re.search(r"(?<!un)solved", name) and name.endswith((".txt", "maze")):
        return SOLVED
    if not name.endswith((".txt", ".out")) or NOT_ANSWERS.match(name.rpartition("_")[2]):
        return NONE
    return BLANK if BLANK_MAZE.search(name.replace("solved_", "")) else TEXT


def student_in(file: File) -> str:
    """Returns the student's name within a file's name, such as "ann" of ann_solvedMaze.txt.

    That is what is left without the usual words, and may be "".
    """
    stem = file.name.rsplit(".", 1)[0]
    if file.rank is not None:
        return PROGRAM_NAME.sub("", stem)
    before = USUAL_NAME.sub("", stem)
    if before:
        return before
    after = re.fullmatch(r"(?:solved_?maze|output)[_ -]+([^\W\d_].*)", stem, re.I)
    return after[1] if after and not re.fullmatch(r"copy.*|final|old|new", after[1], re.I) else ""


def person_in(file: File) -> str:
    """Returns a name that all of one student's versions share, such as "lee" of lee_v2.cpp.

    For a program it is `student_in(file)`, in lower case and without such words as "v2". For any
    other file it is just that. It may be "".
    """
    if file.rank is None:
        return student_in(file)
    words = re.split(r"[\W_]+(?![\W_\d])", student_in(file).lower())
    return " ".join(
        word for word in words if not VERSION_WORDS.fullmatch(re.sub(r"[\W_]", "", word))
    )
