"""This module finds out whether a struct or a class holds the maze, in any symbols or shape."""

from mazetrace.mazes.maze import Maze
from mazetrace.runners.contract import Tally, TookPoint
from mazetrace.tutor.suite_run import Trial

COPIES = 1, 2  # a program often keeps the blank maze too


def holds_the_maze(trial: Trial) -> bool | None:
    """Says whether the program keeps its maze in a struct or a class, or None if it is unclear.

    It goes by the counts of the values in each variable, which the trial's run must have been asked
    to record.
    """
    tallies = trial.outcome.run.all_of(Tally)
    mazes = [tally for tally in tallies if _is_the_maze(tally, trial.maze)]
    if mazes:
        return any(tally.is_in_record for tally in mazes)
    closed = {tally.is_in_record for tally in tallies if not tally.commonest}
    places = {tally.is_in_record for tally in tallies if _may_be_a_maze(tally, trial.maze)}
    if {True} in (closed, places):  # there is nowhere else that it is likely to be
        return True
    return None if True in places else False


def moves_a_record(trial: Trial, function: str) -> bool:
    """Says whether the named function got its cell as a struct or object, for two cells or more."""
    points = trial.outcome.run.all_of(TookPoint)
    return len({each.at for each in points if each.name.partition("#")[0] == function}) > 1


def _is_the_maze(tally: Tally, maze: Maze) -> bool:
    """Says whether a variable seems to hold the maze, going by `tally`, the counts of its values.

    It does if one value occurs once for each wall, or all the others once for each open cell, in
    one copy or two. So does a collection of different values, one for each wall or for each cell.
    """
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
    """Says whether a variable could hold the maze, going by `tally`, the counts of its values.

    It needs a value for each open cell, and at least half as many as the maze has rows must differ
    from the commonest. It is also True if the values could not be read.
    """
    if not tally.commonest:
        return True
    return tally.total >= maze.open_count and tally.total - tally.commonest[0] >= maze.rows // 2
