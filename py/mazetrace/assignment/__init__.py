"""What a program is given, and what it must give back."""

MAZE_FILE, ANSWER_FILE = "Maze.txt", "solvedMaze.txt"
