#include <fstream>
#include <iostream>
#include <string>
using namespace std;

struct Maze {
    char cell[50][50];
    int rows, cols;
};
Maze myMaze;

bool isOpen(int X, int Y) {
    return myMaze.cell[Y][X] != '#';
}

int maze_Solver(char previous, int X, int Y) {
    if (myMaze.cell[Y][X] == 'F')
        return 1;
    int found = 0;
    if (!found && previous != 'N' && isOpen(X, Y - 1))
        found = maze_Solver('S', X, Y - 1);
    if (!found && previous != 'S' && isOpen(X, Y + 1))
        found = maze_Solver('N', X, Y + 1);
    if (!found && previous != 'E' && isOpen(X + 1, Y))
        found = maze_Solver('W', X + 1, Y);
    if (!found && previous != 'W' && isOpen(X - 1, Y))
        found = maze_Solver('E', X - 1, Y);
    if (found)
        myMaze.cell[Y][X] = 'X';
    return found;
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
