def solve(row, col):
    came_from = {(row, col): None}
    cost_so_far = {(row, col): 0}
    frontier = PriorityQueue((row, col))  # @begin
    while frontier:  # @loop
        row, col = cell = frontier.take_lowest()  # @take
        done.add(cell)
        if maze[cell] == "F":  # @goal
            return walk_back(row, col, came_from)  # @path
        for to in neighbours(row, col):  # @next
            if maze[to] == "#" or to in done:  # @look
                continue
            g = cost_so_far[cell] + cost(cell, to)  # @cost
            if g < cost_so_far.get(to, inf):  # @better
                cost_so_far[to] = g
                came_from[to] = cell  # @parent
                frontier.put(to, g)  # @add @only-dijkstra
                h = estimate(to)  # @estimate @only-astar @only-greedy
                frontier.put(to, g + weight * h, h)  # @add @only-astar
                frontier.put(to, h)  # @add @only-greedy
    return False  # @fail
