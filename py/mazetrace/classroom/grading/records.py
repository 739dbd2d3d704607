"""Whether a struct or a class holds the maze, in whatever symbols or shape the program chose."""

from mazetrace.mazes.maze import Maze
from mazetrace.runners.contract import Tally, TookPoint
from mazetrace.tutor.suite_run import Trial

COPIES = 1, 2  # a program often keeps the blank maze too


def holds_the_maze(trial: Trial) -> bool | None:
    """None if the maze was not recognised anywhere, and a record holds something that may be it."""
    tallies = trial.outcome.run.all_of(Tally)
    if mazes := [tally for tally in tallies if _is_the_maze(tally, trial.maze)]:
        return any(tally.is_in_record for tally in mazes)
    closed = {tally.is_in_record for tally in tallies if not tally.commonest}
    places = {tally.is_in_record for tally in tallies if _may_be_a_maze(tally, trial.maze)}
    if {True} in (closed, places):  # there is nowhere else that it is likely to be
        return True
    return None if True in places else False


def moves_a_record(trial: Trial, function: str) -> bool:
    """Whether that function is given its position as a struct or an object."""
    points = trial.outcome.run.all_of(TookPoint)
    return len({each.at for each in points if each.name.partition("#")[0] == function}) > 1


def _is_the_maze(tally: Tally, maze: Maze) -> bool:
    """It has one value for each wall, or something else for each open cell, or a key for each."""
    cells = maze.rows * maze.cols
    walls = cells - maze.open_count
    if tally.commonest == [1] * len(tally.commonest) and tally.total in (walls, cells):
        return True
    return any(
        count == walls * copies or tally.total - count == maze.open_count * copies
        for count in (0, *tally.commonest)
        for copies in COPIES
    )


def _may_be_a_maze(tally: Tally, maze: Maze) -> bool:
    if not tally.commonest:
        return True
    return tally.total >= maze.open_count and tally.total - tally.commonest[0] >= maze.rows // 2
