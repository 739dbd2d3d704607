MOVES = [(0, 1), (0, -1), (-1, 0), (1, 0)]

def solve(maze, row, col):
    if maze[row][col] == "F":
        return True
    maze[row][col] = "."
    for down, right in MOVES:
        r, c = row + down, col + right
        if maze[r][c] in " F":
            if solve(maze, r, c):
                maze[row][col] = "X"
                return True
    return False
