def solve(row, col):
    limit = weight * estimate((row, col))
    while limit not in (FOUND, inf):
        tried.clear()  # @deepen
        limit = search(row, col, 0, limit)  # @round
    return limit == FOUND

# Gives FOUND, or the lowest f over the limit.
def search(row, col, g, limit):  # @enter
    cheapest[row, col] = g
    tried.add(((row, col), g))  # @visit
    if maze[row, col] == "F":  # @goal
        return FOUND  # @found
    lowest = inf
    for to in neighbours(row, col):  # @next
        g_to = g + cost((row, col), to)
        if maze[to] == "#" or (to, g_to) in tried:  # @look
            continue
        if g_to > cheapest.get(to, inf):  # @dearer
            continue
        f = g_to + weight * estimate(to)
        if f <= limit:  # @limit
            f = search(*to, g_to, limit)  # @call
        if f == FOUND:
            mark_path(row, col)  # @mark
            return FOUND  # @succeed
        lowest = min(lowest, f)
    return lowest  # @erase
