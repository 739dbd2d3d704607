MOVES = [(0, 1), (0, -1), (-1, 0), (1, 0)]

def solve(maze, row, col):
    if maze[row][col] == "F":
        print("Success")
        return
    maze[row][col] = "X"
    for down, right in MOVES:
        r, c = row + down, col + right
        if maze[r][c] in " F":
            solve(maze, r, c)
    maze[row][col] = " "
