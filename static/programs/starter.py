# Fill this in, or paste your program.
# maze is a list of lists of characters.
def solve(maze, row, col):
    # 1. If this is F, return True.

    # 2. If it is a wall, or was tried,
    #    return False.

    # 3. Mark it as tried.

    # 4. Call solve for each neighbour.
    #    If one returns True, mark this
    #    cell X and return True.

    return False
