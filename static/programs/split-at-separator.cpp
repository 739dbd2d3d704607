vector<string> symbolsIn(string line, string separator) {
    vector<string> symbols;
    for (size_t end; (end = line.find(separator, 1)) != string::npos;) {
        symbols.push_back(line.substr(0, end));
        line.erase(0, end + separator.size());
    }
    symbols.push_back(line);
    return symbols;
}
