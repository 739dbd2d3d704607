import java.io.*;
import java.nio.file.*;

public class Solver {
  char[][] grid;
  int length;

  boolean walk(int row, int col) {
    if (grid[row][col] == 'F') return true;
    if (grid[row][col] != ' ') return false;
    grid[row][col] = '.';
    if (!(walk(row, col + 1) || walk(row, col - 1) || walk(row - 1, col) || walk(row + 1, col)))
      return false;
    grid[row][col] = 'X';
    length++;
    return true;
  }

  public static void main(String[] args) throws IOException {
    Solver solver = new Solver();
    solver.grid =
        Files.lines(Path.of("Maze.txt")).map(String::toCharArray).toArray(char[][]::new);
    StringBuilder text = new StringBuilder("Name: (student)\n");
    for (int row = 0; row < solver.grid.length; row++) {
      int col = new String(solver.grid[row]).indexOf('S');
      if (col < 0) continue;
      solver.grid[row][col] = ' ';
      solver.walk(row, col);
      solver.grid[row][col] = 'S';
    }
    for (char[] row : solver.grid) text.append(new String(row).replace('.', ' ') + "\n");
    Files.writeString(Path.of("solvedMaze.txt"), text);
    System.out.println(text + "The path has " + (solver.length - 1) + " cells.");
  }
}
