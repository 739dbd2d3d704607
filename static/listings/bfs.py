def solve(row, col):
    came_from = {(row, col): None}
    frontier = deque([(row, col)])  # @begin
    while frontier:  # @loop
        # First in, first out.
        row, col = frontier.popleft()  # @take
        if maze[row, col] == "F":  # @goal
            return walk_back(row, col, came_from)  # @path
        for to in neighbours(row, col):  # @next
            if maze[to] != "#" and to not in came_from:  # @look
                came_from[to] = row, col  # @parent
                frontier.append(to)  # @add
    return False  # @fail
