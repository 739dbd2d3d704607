"""This module makes the mazes that a program is tested on."""

from dataclasses import replace
from random import Random

from mazetrace.mazes.generators import generate
from mazetrace.mazes.maze import Maze
from mazetrace.mazes.reading import read

from .generated_suite import generated_suite, reachable, smallest_first
from .table import HANDOUT, Assignment, as_assigned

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
    """Returns an assignment's test mazes by name, the smallest first.

    Parameters:
        seed: None gives the public mazes. Any text gives other mazes of the same kinds.
        assignment: its `suite` key chooses the handout's mazes, or mazes made from its table.

    >>> next(iter(suite()))
    'adjacent ends'
    """
    if assignment.generates_its_mazes:
        return dict(generated_suite(assignment, seed))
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
    return smallest_first({name: as_assigned(maze, assignment) for name, maze in mazes.items()})


def open_room(side: int) -> Maze:
    """Makes a square maze with only an outer wall, and its start and finish in opposite corners."""
    inside = [f"#{'':{side - 2}}#"] * (side - 4)
    rows = ["#" * side, f"#{'S':<{side - 2}}#", *inside, f"#{'F':>{side - 2}}#", "#" * side]
    return read("\n".join(rows), plain=True)


def has_loops(maze: Maze) -> bool:
    """Says whether the part of a maze that can be reached from the start has any loop."""
    cells = reachable(maze, maze.start_cell, maze.sides)
    passages = sum(bool(maze.grid[cell + side]) for cell in cells for side in maze.sides) // 2
    return passages >= len(cells)


def suite_summary(passes: int, total: int, always_shortest: bool | None) -> str:
    """Returns a text on how many mazes were passed and, if all, whether each route was shortest.

    `always_shortest` is None if the answers are not paths.
    """
    said = f"Passed {passes} of {total} mazes."
    if passes < total or always_shortest is None:
        return said
    return f"{said} The path was {'' if always_shortest else 'not '}shortest on every maze."
