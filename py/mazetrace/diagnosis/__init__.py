"""Observe, then interpret. A runner knows a language and nothing of mazes, and emits a stream:

    ["files", names]                    the program's files, always first
    7                                   line 7 begins, as lines.py counts
    ["call", name, line, text, numbers] a call, with its arguments and the integers among them
    ["return", text, truth, says_no]    truth is null for no value. says_no, which may be left
                                        out, is for the language's usual way to say "no path"
    ["locals", text]                    the variables as the next line begins
    ["aside"]                           the next call is made by a test framework
    ["read"]                            the given file was opened
    ["grid", id, rows]                  a table is first seen, or has a new shape
    ["put", id, row, col, value]        one of its cells has changed
    ["set", cells]                      a set of pairs is first seen with these in it
    ["visit", a, b, added]              a pair joins or leaves a set or a dict
    ["same", line]                      a line is about to run again, with no variable changed
    ["print", text]
    ["fault", kind, line, details]      "index" or "no-return", which the language let pass
    ["waits", ending]                   typed input has run out, and the run goes on without it
    ["reset"]                           what came before was not the search
    {"kind": ...}                       the ending, always last

Overloads of one name end in # and a number.

The rest of this package interprets it. `scene.py` turns each put into
["write", row, col, symbol] or a visit, which is also what a log is rebuilt as.
"""
