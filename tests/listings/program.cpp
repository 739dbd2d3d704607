// What the C++ listings take for granted. Each listing goes in a namespace of its own.
#include <algorithm>
#include <iostream>
#include <queue>
#include <set>
#include <stack>
#include <string>
#include <tuple>
#include <vector>
using namespace std;

struct Cell {
  int row = -1, col = -1;
  bool operator!=(Cell other) const { return row != other.row || col != other.col; }
};
template <class T> using Grid = vector<vector<T>>;
vector<string> maze;
Grid<bool> tried, onTrail, seen, done;
Grid<Cell> cameFrom;
Grid<double> costSoFar;
Cell start, finish;
double weight = 1;

void note(const char* marker, int row, int col) { cout << marker << ' ' << row << ' ' << col << ','; }
vector<Cell> neighbours(int r, int c) { return {{r, c + 1}, {r, c - 1}, {r - 1, c}, {r + 1, c}}; }
vector<Cell> reversed(vector<Cell> cells) { return {cells.rbegin(), cells.rend()}; }
double cost(int r, int c) { return isdigit(maze[r][c]) ? maze[r][c] - '0' : 1; }
double estimate(int r, int c) { return abs(r - finish.row) + abs(c - finish.col); }
void markPath(int, int) {}
bool walkBack(int row, int col) {
  for (Cell at{row, col}; at.row >= 0; at = cameFrom[at.row][at.col]) note("path", at.row, at.col);
  return true;
}

struct PriorityQueue {
  set<tuple<double, double, int, int, int>> entries;
  int age = 0;
  explicit PriorityQueue(Cell first) { put(first, 0); }
  void put(Cell at, double f, double h = 0) { entries.insert({f, h, age++, at.row, at.col}); }
  Cell lowest() { return {get<3>(*entries.begin()), get<4>(*entries.begin())}; }
  bool empty() {
    while (!entries.empty() && done[lowest().row][lowest().col]) entries.erase(entries.begin());
    return entries.empty();
  }
  Cell takeLowest() { return lowest(); }
};

LISTINGS

void reset() {
  tried = onTrail = seen = done = Grid<bool>(maze.size(), vector<bool>(maze[0].size()));
  cameFrom.assign(maze.size(), vector<Cell>(maze[0].size()));
  costSoFar.assign(maze.size(), vector<double>(maze[0].size(), 1e9));
}

int main() {
  for (string line; getline(cin, line);) {
    if (!line.empty()) {
      if (line.find('S') != string::npos) start = {int(maze.size()), int(line.find('S'))};
      if (line.find('F') != string::npos) finish = {int(maze.size()), int(line.find('F'))};
      maze.push_back(line);
      continue;
    }
    CALLS
    maze.clear();
  }
}
