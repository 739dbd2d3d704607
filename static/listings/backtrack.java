boolean solve(int row, int col) {  // @enter
  tried[row][col] = true;  // @visit
  if (maze[row][col] == 'F') {  // @goal
    return true;  // Base case: the finish.  // @found
  }
  for (Cell to : neighbours(row, col)) {  // @next
    int r = to.row, c = to.col;
    if (maze[r][c] != '#' && !tried[r][c]) {  // @look
      if (solve(r, c)) {  // Recursive case.  // @call
        markPath(row, col);  // @mark
        return true;  // @succeed
      }
    }
  }
  return false;  // Base case: a dead end.  // @dead-end
}
