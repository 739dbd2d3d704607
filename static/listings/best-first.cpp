bool solve(Cell start) {
  costSoFar[start.row][start.col] = 0;
  PriorityQueue frontier(start);  // @begin
  while (!frontier.empty()) {  // @loop
    auto [row, col] = frontier.takeLowest();  // @take
    done[row][col] = true;
    if (maze[row][col] == 'F') {  // @goal
      return walkBack(row, col);  // @path
    }
    for (auto [r, c] : neighbours(row, col)) {  // @next
      if (maze[r][c] == '#' || done[r][c]) continue;  // @look
      double g = costSoFar[row][col] + cost(r, c);  // @cost
      if (g < costSoFar[r][c]) {  // @better
        costSoFar[r][c] = g;
        cameFrom[r][c] = {row, col};  // @parent
        frontier.put({r, c}, g);  // @add @only-dijkstra
        double h = estimate(r, c);  // @estimate @only-astar @only-greedy
        frontier.put({r, c}, g + weight * h, h);  // @add @only-astar
        frontier.put({r, c}, h);  // @add @only-greedy
      }
    }
  }
  return false;  // @fail
}
