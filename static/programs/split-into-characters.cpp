// In UTF-8, a byte of the form 10xxxxxx belongs to the symbol before it.
vector<string> symbolsIn(string line) {
    vector<string> symbols;
    for (char byte : line) {
        if ((byte & 0xC0) != 0x80) symbols.push_back("");
        symbols.back() += byte;
    }
    return symbols;
}
