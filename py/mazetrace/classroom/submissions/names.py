"""What the name of a file says about it."""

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


def promise(file: File) -> int:
    """How likely the file is to be the answer."""
    if file.rank is not None:
        return file.rank
    name = file.name.lower()
    if re.search(r"(?<!un)solved", name) and name.endswith((".txt", "maze")):
        return SOLVED
    if not name.endswith((".txt", ".out")) or NOT_ANSWERS.match(name.rpartition("_")[2]):
        return NONE
    return BLANK if BLANK_MAZE.search(name.replace("solved_", "")) else TEXT


def student_in(file: File) -> str:
    """What is left without the usual words: "ann" of ann_solvedMaze.txt or solvedMaze_ann.txt."""
    stem = file.name.rsplit(".", 1)[0]
    if file.rank is not None:
        return PROGRAM_NAME.sub("", stem)
    if before := USUAL_NAME.sub("", stem):
        return before
    after = re.fullmatch(r"(?:solved_?maze|output)[_ -]+([^\W\d_].*)", stem, re.I)
    return after[1] if after and not re.fullmatch(r"copy.*|final|old|new", after[1], re.I) else ""


def person_in(file: File) -> str:
    """The same for each of one student's programs: "lee" of lee_v2.cpp, and nothing of old.cpp."""
    if file.rank is None:
        return student_in(file)
    words = re.split(r"[\W_]+(?![\W_\d])", student_in(file).lower())
    return " ".join(
        word for word in words if not VERSION_WORDS.fullmatch(re.sub(r"[\W_]", "", word))
    )
