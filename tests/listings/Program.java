// What the Java listings take for granted. Each listing goes in a subclass of its own.
import java.util.*;

public class Program {
  record Cell(int row, int col) {}
  record Entry(double f, double h, int age, Cell cell) {}

  static char[][] maze;
  static Cell start, finish;
  int rows = maze.length, cols = maze[0].length;
  boolean[][] tried = new boolean[rows][cols], onTrail = new boolean[rows][cols];
  boolean[][] seen = new boolean[rows][cols], done = new boolean[rows][cols];
  Cell[][] cameFrom = new Cell[rows][cols];
  double[][] costSoFar = new double[rows][cols];
  double weight = 1;

  Program() { for (double[] row : costSoFar) Arrays.fill(row, 1e9); }
  void note(String marker, int row, int col) { System.out.print(marker + " " + row + " " + col + ","); }
  List<Cell> neighbours(int r, int c) {
    return Arrays.asList(new Cell(r, c + 1), new Cell(r, c - 1), new Cell(r - 1, c), new Cell(r + 1, c));
  }
  List<Cell> reversed(List<Cell> cells) { Collections.reverse(cells); return cells; }
  double cost(int r, int c) { return Character.isDigit(maze[r][c]) ? maze[r][c] - '0' : 1; }
  double estimate(int r, int c) { return Math.abs(r - finish.row) + Math.abs(c - finish.col); }
  void markPath(int row, int col) {}
  boolean walkBack(int row, int col) {
    for (Cell at = new Cell(row, col); at != null; at = cameFrom[at.row][at.col]) note("path", at.row, at.col);
    return true;
  }

  class Frontier {
    PriorityQueue<Entry> entries = new PriorityQueue<>(
        Comparator.comparing(Entry::f).thenComparing(Entry::h).thenComparing(Entry::age));
    int age;
    Frontier(Cell first) { put(first, 0, 0); }
    void put(Cell cell, double f, double h) { entries.add(new Entry(f, h, age++, cell)); }
    boolean isEmpty() {
      entries.removeIf(entry -> done[entry.cell.row][entry.cell.col]);
      return entries.isEmpty();
    }
    Cell takeLowest() { return entries.remove().cell; }
  }

  LISTINGS

  public static void main(String[] arguments) {
    List<char[]> lines = new ArrayList<>();
    for (Scanner input = new Scanner(System.in); input.hasNextLine(); ) {
      String line = input.nextLine();
      if (!line.isEmpty()) {
        if (line.contains("S")) start = new Cell(lines.size(), line.indexOf('S'));
        if (line.contains("F")) finish = new Cell(lines.size(), line.indexOf('F'));
        lines.add(line.toCharArray());
        continue;
      }
      maze = lines.toArray(new char[0][]);
      CALLS
      lines.clear();
    }
  }
}
