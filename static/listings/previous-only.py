def solve(row, col, previous=None):  # @enter
    if maze[row, col] == "F":  # @goal
        # Base case: the finish.
        return True  # @found
    for r, c in neighbours(row, col):  # @next
        # The mistake: it remembers only one cell.
        if maze[r, c] != "#" and (r, c) != previous:  # @look
            if solve(r, c, (row, col)):  # @call
                mark_path(row, col)  # @mark
                return True  # @succeed
    # Base case: a dead end.
    return False  # @erase
