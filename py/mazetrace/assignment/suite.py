"""The mazes that a program is tested on. All keep to the assignment's rules."""

from dataclasses import replace
from random import Random

from mazetrace.mazes.generators import generate
from mazetrace.mazes.maze import Maze
from mazetrace.mazes.reading import read

from .generated_suite import declared_suite, reachable
from .table import HANDOUT, Assignment

DRAWN = {
    "adjacent ends": "####/#SF#/####",
    "corridor to the left": "#######/#F   S#/#######",
    "corridor upwards": "###/#F#/# #/# #/# #/#S#/###",
    "dead ends on every side": "#######/### ###/# # # #/#  S  #/# # # #/#F# ###/#######",
    "loop": "#######/#S    #/# ### #/#     #/### ###/###F###/#######",
    # In every order of directions, this traps a solver that only avoids its previous direction.
    "two loops": "#########/#F  #   #/### # # #/#    S  #/# # #####/#       #/#########",
    "open room": "######/#    #/# S  #/#    #/#   F#/######",
}
# Few loops, so that the lecture's own program, which forgets its dead ends, passes in time.
GENERATED = {
    "wide": (7, 23, "prim", 0),
    "tall": (23, 7, "kruskal", 0),
    "even sides": (12, 16, "backtracker", 1),
    "many loops": (13, 15, "wilson", 7),
    "several finishes": (15, 15, "kruskal", 3),
    "49×49 with loops": (49, 49, "backtracker", 4),
}
OPEN_ROOM = "49×49 open room"
NAMES = (*DRAWN, *GENERATED, OPEN_ROOM)


def suite(seed: str | None = None, assignment: Assignment = HANDOUT) -> dict[str, Maze]:
    """Smallest first. A seed changes the generated mazes, and mirrors some of the drawn ones."""
    if assignment.is_declared:
        return dict(declared_suite(assignment, seed))
    chance = Random(f"suite {seed}").random
    mazes = {}
    for name, drawing in DRAWN.items():
        rows = drawing.split("/")
        if seed is not None and "corridor" not in name:
            down, across = (1 if chance() < 0.5 else -1 for _ in "rc")
            rows = [row[::across] for row in rows[::down]]
        mazes[name] = read("\n".join(rows), plain=True)
    for name, (height, width, algorithm, loops) in GENERATED.items():
        maze = generate(height, width, algorithm, loops, f"{name} {seed}")
        if name == "several finishes":
            corners = frozenset({maze.cell(1, 13), maze.cell(13, 1), maze.cell(13, 13)})
            maze = replace(maze, start_cell=maze.cell(7, 7), finish_cells=corners)
        mazes[name] = maze
    mazes[OPEN_ROOM] = open_room(49)
    return dict(sorted(mazes.items(), key=lambda item: item[1].rows * item[1].cols))


def open_room(side: int) -> Maze:
    inside = [f"#{'':{side - 2}}#"] * (side - 4)
    rows = ["#" * side, f"#{'S':<{side - 2}}#", *inside, f"#{'F':>{side - 2}}#", "#" * side]
    return read("\n".join(rows), plain=True)


def has_loops(maze: Maze) -> bool:
    """Among the cells that the start leads to. A tree has one passage fewer than it has cells."""
    cells = reachable(maze, maze.start_cell, maze.sides)
    passages = sum(bool(maze.grid[cell + side]) for cell in cells for side in maze.sides) // 2
    return passages >= len(cells)


def suite_summary(passes: int, total: int, always_shortest: bool | None) -> str:
    """`always_shortest` is None if the answers are not paths."""
    said = f"Passed {passes} of {total} mazes."
    if passes < total or always_shortest is None:
        return said
    return f"{said} The path was {'' if always_shortest else 'not '}shortest on every maze."
