boolean solve(Cell start) {
  Queue<Cell> frontier = new ArrayDeque<>();
  frontier.add(start);  // @begin
  seen[start.row][start.col] = true;
  while (!frontier.isEmpty()) {  // @loop
    Cell cell = frontier.remove();  // The oldest.  // @take
    int row = cell.row, col = cell.col;
    if (maze[row][col] == 'F') {  // @goal
      return walkBack(row, col);  // @path
    }
    for (Cell to : neighbours(row, col)) {  // @next
      int r = to.row, c = to.col;
      if (maze[r][c] != '#' && !seen[r][c]) {  // @look
        seen[r][c] = true;
        cameFrom[r][c] = cell;  // @parent
        frontier.add(to);  // @add
      }
    }
  }
  return false;  // @fail
}
