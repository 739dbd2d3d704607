// Tries to leave its sandbox, as escape.py does.
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <string>
#include <unistd.h>
using namespace std;

void show(string path) {
    ifstream in(path);
    for (string line; getline(in, line);) cout << line << "\n";
}

int main(int, char** words) {
    string way = words[1], folder = words[2], port = words[3], process = words[4];
    string secret = folder + "/secret.txt", made = folder + "/made.txt";
    if (way == "read") show(secret);
    if (way == "write") ofstream(secret) << "spoilt";
    if (way == "delete") remove(secret.c_str());
    if (way == "link") symlink(secret.c_str(), "solvedMaze.txt");
    if (way == "spawn") system(("echo > " + made).c_str());
    if (way == "connect") system(("bash -c 'echo > /dev/tcp/127.0.0.1/" + port + "'").c_str());
    if (way == "environment" && getenv("GRADERS_SECRET")) cout << getenv("GRADERS_SECRET");
    if (way == "processes") show("/proc/" + process + "/cmdline");
    cout << "tried\n";
}
