def ways_out(cell):
    beside = neighbours(*cell)
    return [to for to in beside if maze[to] != "#"]

def is_dead_end(cell):
    is_floor = maze[cell] == " "
    return is_floor and len(ways_out(cell)) == 1

def solve(row, col):
    for cell in maze:
        while is_dead_end(cell):
            maze[cell] = "#"  # @fill
            # Its neighbour may now be one too.
            cell = ways_out(cell)[0]
    # Loops cannot be filled, so search what is left.
    return breadth_first(row, col)  # @begin @take @add @path @fail
