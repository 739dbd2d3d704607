#include <fstream>
#include <iostream>
#include <string>
using namespace std;

struct Maze {
    char cell[50][50];
    int rows, cols;
};
Maze myMaze;

const int DOWN[] = {0, 0, -1, 1};
const int RIGHT[] = {1, -1, 0, 0};

bool solve(int row, int col) {
    if (myMaze.cell[row][col] == 'F')
        return true;
    myMaze.cell[row][col] = '.';
    for (int way = 0; way < 4; way++) {
        int r = row + DOWN[way], c = col + RIGHT[way];
        char next = myMaze.cell[r][c];
        if (next == ' ' || next == 'F') {
            if (solve(r, c)) {
                myMaze.cell[row][col] = 'X';
                return true;
            }
        }
    }
    return false;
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

    solve(startY, startX);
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
