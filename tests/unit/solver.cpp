// A student's answer. Each -D flag puts in one of the usual bugs.
#include <fstream>
#include <iostream>
#include <string>
#include <vector>

#ifndef INPUT
#define INPUT "Maze.txt"
#endif

std::vector<std::string> maze;
const int DOWN[] = {-1, 1, 0, 0}, RIGHT[] = {0, 0, 1, -1};

bool solve(int row, int col, int back) {
  char& here = maze[row][col];
  if (here == 'F') return true;
  if (here == '#' || here == '.' || here == 'X') return false;
#if defined(LEAVES_MARKS)
  here = 'X';
#elif !defined(ONLY_AVOIDS_PREVIOUS)
  here = '.';
#endif
  for (int way = 0; way < 4; way++)
    if (way != back && solve(row + DOWN[way], col + RIGHT[way], way ^ 1)) return here = 'X';
  return false;
}

int main() {
  std::ifstream in(INPUT);
  for (std::string line; std::getline(in, line);) maze.push_back(line);
#ifdef SPINS
  for (volatile int n = 0; maze.size() > 48;) n = n + 0;
#endif
#ifdef FLOODS
  while (maze[0].size() == 4) std::cout << std::string(100000, '#');
#endif
  for (size_t row = 0; row < maze.size(); row++) {
    size_t col = maze[row].find('S');
    if (col == std::string::npos) continue;
    solve(row, col, -1);
    maze[row][col] = 'S';
  }
  std::ofstream out("solvedMaze.txt");
  out << "Name: Jo Park\n";
  for (auto& line : maze) out << line << "\n";
}
