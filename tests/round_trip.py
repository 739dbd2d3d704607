"""Writes random mazes in every form that docs/formats.md promises, and reads them back.

Run as a program (`make sweep`), it prints the figures for a wide sweep.
"""

import random
import sys
import textwrap

from mazetrace import MazeError, read, solve

from oracles import least_cost

LETTERED = ["# SF", "# SE", "#.SF", "#.SG", "% P.", "% SF", "@-SF", "X SF", "X.se", "X_SG"]
LETTERED += ["+ SF", "+.AB", "* AB", "*-SF", "#+SF", "#*SE", "█ sf", "▒ SF", "⬛⬜🐭🧀"]
RIGHT = {"sure", "guessed"}
DIGITS = ["10SF", "1023"]
ANY = LETTERED + DIGITS
CELLS = [*ANY, "1 SF"]  # where an empty cell can be seen
PYTHON = (
    '''"""Solves a maze.

It's searched depth first, from S.
"""
MOVES = [(0, 1), (0, -1), (1, 0), (-1, 0)]  # don't add [1, 1, 0]
NAMES = ["right", "left", "down", "up"]''',
    """def solve(grid, row, col):
    middle = grid[len(grid) // 2]
    print("=====")
    print("-----")
    return any(solve(grid, row + r, col + c) for r, c in MOVES)""",
)
BRACES = (
    """#include <stdio.h>
/* A maze is like {{1, 1, 1}, {1, 0, 1}}. */
int dx[] = {0, 0, 1, -1};
int dy[] = {1, -1, 0, 0};
int seen[2][3] = {{0, 0, 0}, {0, 0, 0}};""",
    """int main() {
  colour(1, 0, 1);
  colour(0, 1, 1);
  printf("Here's the path: {%d, %d}\\n", dx[0], dy[0]);
}""",
)


def joined(between, before="", after="", cell=str):
    return lambda rows: [before + between.join(map(cell, row)) + after for row in rows]


def literal(opening, closing, row):
    return lambda rows: [opening, *row(rows), closing]


def program(above, opening, row, closing, below):
    """The literal, with a row commented out, among the other things that a program holds."""

    def write(rows):
        first, *others = row(rows)
        comment = "#" if above is PYTHON[0] else "//"
        return [above, opening, first, f"  {comment} {first}", *others, closing, below]

    return write


def labelled(between, name):
    """As a spreadsheet shows it, with row numbers and a name for each column."""

    def write(rows):
        lines = [["", *map(name, range(len(rows[0])))]]
        lines += [[str(number), *map(str.strip, row)] for number, row in enumerate(rows, 1)]
        return [between.join(cells) for cells in lines]

    return write


def quoted(symbol):
    return symbol if symbol.isdigit() else f"'{symbol}'"


def doubled(symbol):
    return symbol + " " if symbol in "SFAB" else symbol * 2


FORMS = {
    "picture": (list, ANY),
    "size line": (lambda rows: [f"{len(rows)} {len(rows[0])}", *rows], ANY),
    "spaced": (joined(" "), ANY),
    "two wide": (joined("", cell=doubled), ["# SF", "█ SF", "▒ AB"]),
    "tabs": (joined("\t", cell=str.strip), CELLS),
    "commas": (joined(",", cell=str.strip), CELLS),
    "commas and spaces": (joined(", "), CELLS),
    "semicolons": (joined(";", cell=str.strip), CELLS),
    "python": (literal("maze = [", "]", joined(", ", "    [", "],", quoted)), CELLS),
    "one line": (lambda rows: [f"[{','.join(joined(',', '[', ']', quoted)(rows))}]"], CELLS),
    "java": (literal("char[][] maze = {", "};", joined(",", "  {", "},", quoted)), CELLS),
    "strings": (literal("maze = [", "]", joined("", '    "', '",')), ANY),
    "sheet": (labelled("\t", lambda col: chr(ord("A") + col)), CELLS),
    "numbered sheet": (labelled(",", lambda col: str(col + 1)), CELLS),
}
LITERALS = {
    "lists": (PYTHON, "maze = [", joined(", ", "    [", "],", quoted), "]", CELLS),
    "wrapped": (PYTHON, "maze = [", joined("", "    list('", "'),"), "]", ANY),
    "appended": (PYTHON, "maze = []", joined("", 'maze.append("', '")'), "", ANY),
    "C": (BRACES, "char maze[][12] = {", joined(",", "  {", "},", quoted), "};", CELLS),
    "C++": (BRACES, "string maze =", joined("", '  "', '\\n"'), ";", ANY),
    "Java": (BRACES, "char[][] m = {", joined("", '  "', '".toCharArray(),'), "};", ANY),
    "JavaScript": (BRACES, "const maze = [", joined("", "  [...`", "`],"), "];", ANY),
}
FORMS |= {
    f"program, {name}": (program(above, opening, row, closing, below), symbols)
    for name, ((above, below), opening, row, closing, symbols) in LITERALS.items()
}
SAVINGS = {
    "as it is": str,
    "title": lambda text: "Maze 1\n" + text,
    "indent": lambda text: textwrap.indent(text, "    ", lambda line: True),
    "short indent": lambda text: textwrap.indent(text, "  "),
    "lost indent": lambda text: lose_first_indent(SAVINGS["indent"](text)),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
}


def lose_first_indent(text):
    """The copy begins at the first symbol. A first row of blanks would be lost for good."""
    return text.lstrip(" ") if text.split("\n")[0].strip() else text


def random_maze(rng, bordered, largest):
    """Any size from 3×3, solvable or not, with the ends anywhere and whole lines of floor."""
    height, width = rng.randint(3, largest), rng.randint(3, largest)
    density = rng.choice([0.15, 0.3, 0.45])
    grid = [["#" if rng.random() < density else " " for _ in range(width)] for _ in range(height)]
    if rng.random() < 0.3:
        grid[rng.choice([0, -1, rng.randrange(height)])] = [" "] * width
    if rng.random() < 0.3:
        col = rng.choice([0, -1, rng.randrange(width)])
        for row in grid:
            row[col] = " "
    cells = [(row, col) for row in range(height) for col in range(width)]
    for row, col in cells:
        if bordered and (row in (0, height - 1) or col in (0, width - 1)):
            grid[row][col] = "#"
    for (row, col), symbol in zip(rng.sample(cells, 2), "SF", strict=True):
        grid[row][col] = symbol
    rows = ["".join(row) for row in grid]
    return rows if "#" in "".join(rows) else random_maze(rng, bordered, largest)


def cases(seed, count, largest):
    rng = random.Random(seed)
    for number in range(count):
        bordered, form = number % 2 == 0, rng.choice(list(FORMS))
        rows, (write, symbol_sets) = random_maze(rng, bordered, largest), FORMS[form]
        table = str.maketrans("# SF", rng.choice(symbol_sets))
        text = "\n".join(write([row.translate(table) for row in rows])) + "\n"
        saved = SAVINGS[rng.choice(list(SAVINGS))](text)
        yield bordered, saved, least_cost("\n".join(rows))


def outcome(text, moves, **choices):
    """A right reading is sure or guessed. So is a wrong one, unless it offers the right one."""
    try:
        maze = read(text, **choices)
    except MazeError as error:
        return "asked" if offers(error.options, text, moves, choices) else "refused"
    if solve(maze, "bfs").moves == moves:
        return "guessed" if maze.reading.notices else "sure"
    return "offered" if offers(maze.reading.others, text, moves, choices) else "wrong"


def offers(options, text, moves, choices):
    ways = [choices | option.choices for option in options]
    return any(way != choices and outcome(text, moves, **way) in RIGHT for way in ways)


def sweep(seed, count, largest):
    """The texts that had each outcome, for mazes with a border and without."""
    texts = {bordered: {} for bordered in (True, False)}
    for bordered, text, moves in cases(seed, count, largest):
        texts[bordered].setdefault(outcome(text, moves), []).append(text)
    return texts


if __name__ == "__main__":
    for largest in (12, 5):
        for bordered, texts in sweep(1, int(sys.argv[1]), largest).items():
            counts = ", ".join(f"{len(each):,} {name}" for name, each in sorted(texts.items()))
            print(f"Up to {largest}×{largest}, {'with' if bordered else 'no'} border: {counts}")
            for text in texts.get("wrong", []) + texts.get("refused", []):
                print("  ", repr(text))
