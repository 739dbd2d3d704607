"""Stage 4: decides which symbols are walls and which are floor."""

from ..errors import MazeError, Option
from .cells import Grid
from .choices import Choices

BLOCKS = "█▓▒"
ALWAYS_WALL = f"#{BLOCKS}■%@⬛🧱░"
ALWAYS_FLOOR = " ._·⬜□"
OFTEN_WALL = "Xx*+Ww=1|0-"  # most likely first
EITHER = OFTEN_WALL + ALWAYS_WALL + "Oo~•^v<>←→↑↓"  # walls in one course, a drawn path in another
END_LETTERS = "SFEGABPsfegabp"
TERRAIN = "123456789"
FRAMED = 0.85  # a symbol with this share of the border is the border


def wall_readings(grid: Grid, choices: Choices, moving_ai: bool) -> list[set[str]]:
    """The sets of symbols that could be the walls, the likelier first."""
    counts, named = grid.counts, choices.symbols("wall")
    if choices.wall is not None or named:
        walls = {"#"} if choices.wall is None else set(choices.wall)
        return [(walls - choices.roles.keys()) | named]
    if moving_ai:
        return [set("@OTW") & counts.keys()]
    if grid.thin:
        return [{"#"}]
    free = [symbol for symbol in counts if symbol not in choices.roles]
    if choices.weights:
        free = [symbol for symbol in free if symbol not in TERRAIN]
    elif sum(counts[digit] > 1 for digit in TERRAIN[1:]) > 2:
        raise terrain_question()
    free.sort(key=lambda symbol: (grid.border[symbol], counts[symbol]), reverse=True)
    floors = [symbol for symbol in free if symbol in ALWAYS_FLOOR]
    rest = [symbol for symbol in free if symbol not in floors]
    sure = [symbol for symbol in rest if symbol in ALWAYS_WALL]
    if sure and (grid.border[sure[0]] or not floors or grid.border_share({rest[0]}) < FRAMED):
        return [{sure[0]}]
    if choices.weights:
        return [set(rest) & set("Xx0")]
    if {"|", "-"} <= set(rest):
        return [set(rest) & set("+-|")]
    if {"0", "1"} & set(rest) and not set(rest) & set("*+") and counts["X"] + counts["x"] < 2:
        if {"0", "1"} <= set(rest):
            return [{"1"}, {"0"}]
        return [set(rest) & set("01" if floors else "1")]
    bulk = [symbol for symbol in rest if counts[symbol] > 1 and symbol not in END_LETTERS]
    if rest and rest[0] not in "-Oo0" and grid.border_share({rest[0]}) >= FRAMED:
        return [{rest[0]}]
    known = [symbol for symbol in OFTEN_WALL if symbol in bulk]
    if floors and bulk:
        return [{bulk[0]}]
    if known and (len(bulk) > 1 or known[0] not in "-0"):
        return [{known[0]}]
    if len(bulk) < 2 or grid.border_share({bulk[0]}) > 0.6:
        return [set(bulk[:1] if len(bulk) > 1 else ())]
    raise wall_question([{symbol} for symbol in bulk[:4]])


def floor_symbols(grid: Grid, walls: set[str], choices: Choices) -> set[str]:
    others = [symbol for symbol, _ in grid.counts.most_common() if symbol not in walls]
    floors = {symbol for symbol in others if symbol in ALWAYS_FLOOR}
    if " " in floors and grid.counts["."] == 1 and grid.counts[" "] > 1:
        floors.discard(".")
    if choices.weights:
        floors |= set(others) & set(TERRAIN)
    # Spaces that only pad short rows are not the maze's own floor.
    if all(symbol == " " and grid.counts[" "] <= grid.border[" "] for symbol in floors):
        common = [s for s in others if s not in END_LETTERS + " " and grid.counts[s] > 1]
        floors |= {*common[:1]} if walls != {"1"} or "0" not in others else {"0"}
    return floors | choices.symbols("floor")


def wall_question(readings: list[set[str]]) -> MazeError:
    spelled = ["".join(sorted(walls)) for walls in readings]
    return MazeError(
        f"Which symbols are the walls: {', or '.join(map(spell, readings))}?",
        options=[Option(f"Walls are {spell(set(each))}", {"wall": each}) for each in spelled],
    )


def terrain_question() -> MazeError:
    return MazeError(
        "This grid has many different digits. Are they terrain costs?",
        options=[Option("Digits are costs", {"weights": True})],
    )


def spell(symbols: set[str]) -> str:
    return " ".join("space" if symbol == " " else symbol for symbol in sorted(symbols)) or "none"
