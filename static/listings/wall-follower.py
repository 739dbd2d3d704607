def solve(row, col):
    cell, facing = (row, col), first_facing
    trail, touching = [], False
    while (cell, facing, touching) not in tried:  # @again
        tried.add((cell, facing, touching))
        if cell not in trail:
            trail.append(cell)  # @walk
        while trail[-1] != cell:
            trail.pop()  # @rub-out
        if maze[cell] == "F":  # @goal
            return mark_trail(trail)  # @path
        # Go straight until there is a wall to touch.
        if touching or is_wall(cell, right_of(facing)):
            facing, touching = right_of(facing), True  # @turn
        for _ in range(4):
            if not is_wall(cell, facing):  # @ahead
                cell = ahead_of(cell, facing)
                break
            facing, touching = left_of(facing), True  # @turn
    return False  # @fail
