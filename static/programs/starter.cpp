#include <fstream>
#include <iostream>
#include <string>
using namespace std;

struct Maze {
    char cell[50][50];
    int rows, cols;
};
Maze myMaze;

// Gives 1 if F can be reached from here, else 0.
int maze_Solver(char previousDirection, int X, int Y) {
    // 1. If myMaze.cell[Y][X] is F, return 1.

    // 2. Mark this cell '.', as tried. Without
    //    that, a maze with a loop never ends.

    // 3. Call maze_Solver for each open cell to
    //    the north, south, east and west.
    //    If one gives 1, mark this cell X
    //    and return 1.

    return 0;
}

int main() {
    ifstream in("Maze.txt");
    int startX = 0, startY = 0;
    string line;
    while (getline(in, line) && line != "") {
        int y = myMaze.rows++;
        myMaze.cols = line.size();
        for (int x = 0; x < myMaze.cols; x++)
            myMaze.cell[y][x] = line[x];
        if (line.find('S') != string::npos) {
            startX = line.find('S');
            startY = y;
        }
    }

    maze_Solver(' ', startX, startY);
    myMaze.cell[startY][startX] = 'S';

    ofstream out("solvedMaze.txt");
    out << "Name: (your name)" << endl;
    for (int y = 0; y < myMaze.rows; y++) {
        line = string(myMaze.cell[y], myMaze.cols);
        for (char& symbol : line)
            if (symbol == '.') symbol = ' ';
        out << line << endl;
        cout << line << endl;
    }
    return 0;
}
