def solve(row, col):
    came_from = {(row, col): None}
    stack = [(row, col)]  # @begin
    while stack:  # @loop
        # Last in, first out.
        row, col = stack.pop()  # @pop
        if (row, col) in tried:  # @stale
            continue
        tried.add((row, col))  # @take
        if maze[row, col] == "F":  # @goal
            return walk_back(row, col, came_from)  # @path
        # Backwards, so the first way ends up on top.
        for to in reversed(neighbours(row, col)):  # @next
            if maze[to] != "#" and to not in tried:  # @look
                came_from[to] = row, col  # @parent
                stack.append(to)  # @add
    return False  # @fail
