boolean solve(Cell start) {
  Deque<Cell> stack = new ArrayDeque<>();
  stack.push(start);  // @begin
  while (!stack.isEmpty()) {  // @loop
    Cell cell = stack.pop();  // Last in, first out.  // @pop
    int row = cell.row, col = cell.col;
    if (tried[row][col]) continue;  // @stale
    tried[row][col] = true;  // @take
    if (maze[row][col] == 'F') {  // @goal
      return walkBack(row, col);  // @path
    }
    for (Cell to : reversed(neighbours(row, col))) {  // @next
      int r = to.row, c = to.col;
      if (maze[r][c] != '#' && !tried[r][c]) {  // @look
        cameFrom[r][c] = cell;  // @parent
        stack.push(to);  // @add
      }
    }
  }
  return false;  // @fail
}
