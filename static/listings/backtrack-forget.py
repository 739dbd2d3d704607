def solve(row, col):  # @enter
    trail.add((row, col))  # @visit
    if maze[row, col] == "F":  # @goal
        # Base case: the finish.
        return True  # @found
    for r, c in neighbours(row, col):  # @next
        if maze[r, c] != "#" and (r, c) not in trail:  # @look
            # Recursive case: is there a way on?
            if solve(r, c):  # @call
                mark_path(row, col)  # @mark
                return True  # @succeed
    # Base case: a dead end. Forget it.
    trail.remove((row, col))  # @erase
    return False  # @dead-end
