bool solve(int row, int col, Cell previous = {}) {  // @enter
  if (maze[row][col] == 'F') {  // @goal
    return true;  // Base case: the finish.  // @found
  }
  for (auto [r, c] : neighbours(row, col)) {  // @next
    // The mistake: it remembers only one cell.
    if (maze[r][c] != '#' && Cell{r, c} != previous) {  // @look
      if (solve(r, c, {row, col})) {  // @call
        markPath(row, col);  // @mark
        return true;  // @succeed
      }
    }
  }
  return false;  // Base case: a dead end.  // @erase
}
