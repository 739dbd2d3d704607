"""This package says what a program is given, and whether what it gives back is right.

Begin with `table.py`, which holds the assignment. `suite.py` makes its test mazes, `inputs.py`
hands one to a program, and `judge` decides on the answer.
"""

MAZE_FILE, ANSWER_FILE = "Maze.txt", "solvedMaze.txt"
