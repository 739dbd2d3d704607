"""Runs a student's code or reads their log, replays it, and says what went wrong.

Both become one stream of observations:

    7                                   line 7 begins
    ["call", name, line, text, numbers] a call, with its arguments and the integers among them
    ["return", text, truth]             truth is true, false, or null for no value
    ["write", row, col, symbol]         a symbol is written to the grid
    ["visit", row, col, added]          a cell joins or leaves a visited set
    ["print", text]
    ["reset"]                           what came before was not the search
    {"kind": ...}                       the ending, always last
"""
