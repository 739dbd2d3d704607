"""Random [assignment] tables, and answers to their mazes in the ways that programs print them."""

from itertools import pairwise

from mazetrace.classroom.course.assignment_table import read_assignment

SYMBOLS = ["# SF", "#.SG", "*.AB", "X +-", "10SE", "01se", "█ ☺★", "+ sx", "W_@$", " #S$"]
HEADINGS = ["", "{rows} {cols}\n", "{cols}\n{rows}\n", "{rows},{cols}\n", "size {rows} x {cols}\n"]
ENDS = "{start_row} {start_col}\n{finish_row} {finish_col}\n"
WORDS = [
    "UDLR",
    "NSWE",
    "udlr",
    "^v<>",
    ["up", "down", "left", "right"],
    ["Nord", "Sud", "Ouest", "Est"],
]


def random_table(chance):
    wall, floor, start, finish = chance.choice(SYMBOLS)
    ends = chance.choice(["anywhere", "corners", "edge", "edges"])
    body = chance.choice(["{maze}"] * 5 + ["{walls}"])
    heading = chance.choice(HEADINGS[1:] if body == "{walls}" else HEADINGS)
    if body == "{walls}" or chance.random() < 0.4:
        start = finish = ""
        heading += ENDS if ends == "anywhere" or chance.random() < 0.3 else ""
    answer = chance.choice(["grid"] * 4 + ["cells", "moves", "length", "yes-no"])
    file = chance.choice(["", "maze.txt", "Level 1.dat"])
    table = {
        chance.choice(["size", "largest"]): [chance.randint(5, 14), chance.randint(5, 14)],
        "border": chance.random() < 0.5,
        "ends": ends,
        "unsolvable": answer == "yes-no" or chance.random() < 0.5,
        "symbols": {"wall": wall, "floor": floor, "start": start, "finish": finish},
        "separator": chance.choice(["", "", " ", ","]),
        "text": heading + body,
        "count_from": chance.randint(0, 1),
        "file": file,
        "typed": chance.choice(["", "{file}"]) if file else "{text}",
        "arguments": chance.choice([[], ["{file}"]]) if file else [],
        "answer": answer,
        "answer_file": chance.choice(["", "out.txt"]),
        "mark": chance.choice(["", "o", "2", "•"]),
        "moves": list(chance.choice(WORDS)),
        "no_path": chance.choice([["No solution"], ["-1"], ["stuck", "no way out!"]]),
    }
    return read_assignment(table)


def table_of(maze, assignment, path):
    symbols, mark = assignment.symbols, assignment.mark or "%"
    named = dict(zip("# SF", [each or symbols.floor for each in symbols], strict=True))
    rows = [[named[each] for each in row] for row in maze.text().splitlines()]
    for row, col in path:
        rows[row][col] = mark
    return rows


def lines(rows, between="", before="", after=""):
    return "".join(before + between.join(row) + after + "\n" for row in rows)


def ruled(rows):
    rule = "+---" * len(rows[0]) + "+\n"
    return rule + "".join(lines([row], " | ", "| ", " |") + rule for row in rows)


def numbered(rows):
    heading = "   " + " ".join(str(col % 10) for col in range(len(rows[0]))) + "\n"
    return heading + "".join(lines([row], " ", f"{at}: ") for at, row in enumerate(rows))


GRIDS = {
    "packed": lines,
    "spaced": lambda rows: lines(rows, " ", after=" "),
    "commas": lambda rows: lines(rows, ","),
    "tabs": lambda rows: lines(rows, "\t"),
    "indented": lambda rows: lines(rows, "  ", "    "),
    "Java's arrays": lambda rows: lines(rows, ", ", "[", "]"),
    "Python's lists": lambda rows: "".join(f"{row}\n" for row in rows),
    "one list": lambda rows: f"{rows}\n",
    "ruled": ruled,
    "numbered": numbered,
    "after a prompt": lambda rows: "Enter the maze: " + lines(rows, " "),
    "double spaced": lambda rows: lines(rows, after="\n"),
    "coloured": lambda rows: lines(rows, "\x1b[0m\x1b[31m", after="\r"),
}
CELLS = {
    "a list": lambda cells: f"{cells}\n",
    "arrows": lambda cells: " -> ".join(f"({r},{c})" for r, c in cells),
    "lines": lambda cells: "".join(f"{r} {c}\n" for r, c in cells),
    "backwards": lambda cells: "".join(f"{r},{c} " for r, c in cells[::-1]),
    "indexes": lambda cells: "".join(f"maze[{r}][{c}]\n" for r, c in cells),
    "steps": lambda cells: "".join(
        f"Step {n}: row {r}, col {c}\n" for n, (r, c) in enumerate(cells)
    ),
}
MOVES = {
    "packed": "".join,
    "spaced": " ".join,
    "a list": str,
    "lines": lambda words: "".join(f"Go {word} now\n" for word in words),
}


def answer_in_some_style(chance, maze, assignment, path):
    """`path` has the positions from the start to wherever it ends."""
    if assignment.answer == "grid":
        draw = GRIDS[chance.choice(list(GRIDS))]
        marked = path[1:-1] if path[-1] in maze.finishes and chance.random() < 0.5 else path
        before = draw(table_of(maze, assignment, []))
        after = draw(table_of(maze, assignment, marked))
        return f"Before:\n{before}\nAfter:\n{after}Bye\n"
    if assignment.answer == "cells":
        cells = [(r + assignment.count_from, c + assignment.count_from) for r, c in path]
        return f"A maze of {maze.rows}x{maze.cols}\n{CELLS[chance.choice(list(CELLS))](cells)}"
    if assignment.answer == "moves":
        words = dict(zip([(-1, 0), (1, 0), (0, -1), (0, 1)], assignment.moves, strict=True))
        moves = [words[b[0] - a[0], b[1] - a[1]] for a, b in pairwise(path)]
        return f"The way is:\n{MOVES[chance.choice(list(MOVES))](moves)}\n"
    if assignment.answer == "length":
        return f"Read {maze.rows} rows.\nIt takes {len(path) - 1} steps.\n"
    return "Found it\n" if path[-1] in maze.finishes else f"{assignment.no_path[-1].upper()}\n"
