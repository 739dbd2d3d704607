boolean solve(Cell start) {
  costSoFar[start.row][start.col] = 0;
  Frontier frontier = new Frontier(start);  // @begin
  while (!frontier.isEmpty()) {  // @loop
    Cell cell = frontier.takeLowest();  // @take
    int row = cell.row, col = cell.col;
    done[row][col] = true;
    if (maze[row][col] == 'F') {  // @goal
      return walkBack(row, col);  // @path
    }
    for (Cell to : neighbours(row, col)) {  // @next
      int r = to.row, c = to.col;
      if (maze[r][c] == '#' || done[r][c]) continue;  // @look
      double g = costSoFar[row][col] + cost(r, c);  // @cost
      if (g < costSoFar[r][c]) {  // @better
        costSoFar[r][c] = g;
        cameFrom[r][c] = cell;  // @parent
        frontier.put(to, g, 0);  // @add @only-dijkstra
        double h = estimate(r, c);  // @estimate @only-astar @only-greedy
        frontier.put(to, g + weight * h, h);  // @add @only-astar
        frontier.put(to, h, h);  // @add @only-greedy
      }
    }
  }
  return false;  // @fail
}
