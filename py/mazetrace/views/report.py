"""This module writes solvedMaze.txt, as the assignment asks for it."""

from mazetrace.mazes.solvers.solution import Solution

from .wording import SUCCESS, answer


def solved_grid(solution: Solution) -> str:
    """Returns the maze as text, with X on each cell of the path between the start and finish."""
    symbols = solution.maze.symbols()
    for cell in solution.cells[1:-1]:
        symbols[cell] = ord("X")
    return solution.maze.text(symbols)


def header(name: str = "") -> str:
    """Returns the report's title line, and a line with the student's name if one is given."""
    name = " ".join(name.split())
    return "Maze Solver\n" + (f"Name: {name}\n" if name else "")


def footer(solution: Solution) -> str:
    """Returns the report's last lines: success and the path's length, or why there is no path.

    It also says that the path is the shortest, if the algorithm guarantees that.
    """
    if not solution.solved:
        return answer(solution) + "\n"
    lines = [SUCCESS, answer(solution), f"The length of this path is {solution.length} (5% EC)."]
    if solution.optimal:
        lines.append("This algorithm produces the shortest path (5% EC).")
    return "\n".join(lines) + "\n"


def report(solution: Solution, name: str = "") -> str:
    """Returns the text of solvedMaze.txt: a title and name, the marked maze and the result."""
    return "\n".join([header(name), solved_grid(solution), footer(solution)])
