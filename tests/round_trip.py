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
DIGITS = ["10SF", "1023"]
ANY = LETTERED + DIGITS
CELLS = [*ANY, "1 SF"]  # where an empty cell can be seen


def joined(between, before="", after="", cell=str):
    return lambda rows: [before + between.join(map(cell, row)) + after for row in rows]


def literal(opening, closing, row):
    return lambda rows: [opening, *row(rows), closing]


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
}
SAVINGS = {
    "as it is": str,
    "title": lambda text: "Maze 1\n" + text,
    "indent": lambda text: textwrap.indent(text, "    ", lambda line: True),
    "short indent": lambda text: textwrap.indent(text, "  "),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
}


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
    """right, asked (with the right answer on offer), refused, or wrong."""
    try:
        return "right" if solve(read(text, **choices), "bfs").moves == moves else "wrong"
    except MazeError as error:
        ways = [choices | option.choices for option in error.options]
        offered = any(way != choices and outcome(text, moves, **way) == "right" for way in ways)
        return "asked" if offered else "refused"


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
