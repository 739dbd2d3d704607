def solve(row, col):
    # Each search has a queue and a came_from.
    this = Search([(row, col)])  # @begin
    other = Search(finishes)  # @begin-back
    while this.queue and other.queue:  # @loop
        # One whole layer keeps the path shortest.
        for _ in range(len(this.queue)):
            row, col = cell = this.queue.popleft()  # @take
            for to in neighbours(row, col):  # @next
                if to in other.came_from:  # @meet
                    return join(this, cell, other, to)  # @path
                if maze[to] != "#" and this.is_new(to):  # @look
                    this.came_from[to] = cell  # @parent
                    this.queue.append(to)  # @add
        this, other = other, this  # @swap
    return False  # @fail
