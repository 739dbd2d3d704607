import re
import sys

WALL = $wall


class Maze:
    def __init__(self):
$reading


# Give the cells of $path from (row, col) to
# maze.finish, or [] if there is none.
# maze.cells is a list of lists of symbols.
def solve(maze, row, col):
    return []


def numbers(line):
    return [int(it) for it in re.findall(r"\d+", line)]


def lines_of(text):
    return [it for it in text.splitlines() if it]


maze = Maze()
path = solve(maze, *maze.start)
out = $out
if not path:
    print($denial, file=out)
else:
$answer
out.flush()
