MOVES = {"N": (-1, 0), "S": (1, 0), "E": (0, 1), "W": (0, -1)}
BACK = {"N": "S", "S": "N", "E": "W", "W": "E"}

def solve(maze, row, col, previous=""):
    if maze[row][col] == "F":
        return 1
    for way, (down, right) in MOVES.items():
        r, c = row + down, col + right
        if way != previous and maze[r][c] != "#":
            if solve(maze, r, c, BACK[way]):
                maze[row][col] = "X"
                return 1
    return 0
