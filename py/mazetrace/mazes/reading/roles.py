"""Which symbols are walls. The first rule with something to say is followed."""

from collections.abc import Callable, Iterable, Set
from typing import NamedTuple

from mazetrace.mazes.errors import MazeError, Option

from .draft import Draft, Place
from .grid import Grid
from .header import given_ends
from .symbols import TERRAIN, spell
from .tables import MINUS_ONE
from .thin import BOX

BLOCKS = "█▓▒"
SURE_WALLS = f"#█▓■⬛🧱▒%{MINUS_ONE}@░"  # the surest first
PLAIN_FLOORS = " ._·⬜□"
OFTEN_WALLS = "Xx*+Ww=1|"  # the likeliest first
OFTEN_FLOORS = "-0Oo"
LINES = "+-|" + BOX
END_LETTERS = "SFEGABPsfegabp"
MOST_MARKS = 3  # a symbol that occurs more often is no mark of an end
FRAMED = 0.85  # a symbol with this share of the border is the border


class Walls(NamedTuple):
    symbols: Iterable[str]
    reason: str
    last_resort: bool = False
    or_else: str = ""  # what they might well be instead


ONES, ZEROS = Walls("1", "1 is usually the wall"), Walls("0", "the ends are on 1s")
AS_TERRAIN = Option("Digits are costs", {"weights": True})


def propose_walls(draft: Draft) -> list[Draft]:
    grid, choices = draft.grid, draft.choices
    taken = {*choices.roles, *PLAIN_FLOORS, *(TERRAIN if choices.weights else "")}
    legend = draft.block.legend
    taken |= {*stated_ends(draft).values(), legend.get("floor", "")} - {
        "0",
        "1",
        legend.get("wall"),
    }
    free = sorted(grid.counts.keys() - taken, key=lambda s: (-grid.border[s], -grid.counts[s], s))
    return [
        with_walls(draft, walls.symbols, "Which symbols are the walls?")._replace(
            reason=walls.reason,
            last_resort=draft.last_resort or walls.last_resort,
            other_walls=walls.or_else,
        )
        for walls in _first_to_speak(draft, free)
    ]


def with_walls(
    draft: Draft, symbols: Iterable[str], question: str, place: Place = (None, None)
) -> Draft:
    walls = frozenset(symbols)
    return draft._replace(walls=walls).guessing(question, wall_option(walls), place)


def wall_option(walls: Set[str]) -> Option:
    return Option(f"Walls are {spell(walls)}", {"wall": "".join(sorted(walls))})


def stated_ends(draft: Draft) -> dict[str, str]:
    """Returns the symbol that the text gives for each end, if it is rare enough to be one."""
    stated, counts = {}, draft.grid.counts
    for end, most in ("start", 1), ("finish", MOST_MARKS):
        symbol = draft.block.legend.get(end, "")
        is_overruled = symbol in draft.choices.roles or symbol in draft.walls
        if 0 < counts[symbol] <= most and not is_overruled:
            stated[end] = symbol
    return stated if len({*stated.values()}) == len(stated) else {}


def floor_symbols(draft: Draft) -> set[str]:
    grid, choices = draft.grid, draft.choices
    others = [symbol for symbol, _ in grid.counts.most_common() if symbol not in draft.walls]
    others = [symbol for symbol in others if symbol not in stated_ends(draft).values()]
    floors = set(others) & {*PLAIN_FLOORS, *(TERRAIN if choices.weights else "")}
    if floors <= {" "} and not grid.has_blank_floor:
        usual = [s for s in others if s == "0" or (s in "1-+*" and _has_end_marks(grid))]
        bulk = [s for s in others if s not in " SFEGsfeg" and grid.counts[s] > 1]
        floors |= set((bulk if "0" not in usual else ["0"])[:1] or usual[:1])
    stated = {draft.block.legend.get("floor", "")} & set(others)
    return floors | stated | choices.symbols("floor")


def _first_to_speak(draft: Draft, free: list[str]) -> list[Walls]:
    return next(filter(None, (rule(draft, free) for rule in RULES)))


def _has_end_marks(grid: Grid) -> bool:
    return sum(0 < grid.counts[symbol] <= MOST_MARKS for symbol in END_LETTERS + "23") >= 2


def _bulk(grid: Grid, free: list[str]) -> list[str]:
    """The symbols that are too many to be an end, or that cannot be one as both are marked."""
    spare = OFTEN_WALLS if _has_end_marks(grid) else ""
    return [s for s in free if s in spare or (grid.counts[s] > 1 and s not in END_LETTERS)]


def _is_matrix(grid: Grid, free: list[str]) -> bool:
    return {"0", "1"} <= set(free) and not set(_bulk(grid, free)) & set("Xx*+")


def _has_marks(grid: Grid) -> bool:
    return bool(grid.counts.keys() - set("01 "))


def _is_enclosed(grid: Grid, floor: str) -> bool:
    """Whether the symbol looks like passages in a border, not like obstacles in a field."""
    return grid.border_share({floor}) <= 1 - FRAMED and grid.inner_share(floor) >= 1 / 3


def _border(grid: Grid, wall: str, floor: str) -> Walls:
    """A short border, or one with gaps, may be a ring of floor by chance."""
    is_sure = len(grid.ring) >= 24 + 8 * grid.border[floor]
    return Walls(wall, f"{wall} makes the border", or_else="" if is_sure else floor)


def _as_told(draft: Draft, free: list[str]) -> list[Walls]:
    choices = draft.choices
    if choices.wall is None and not choices.symbols("wall"):
        return []
    walls = set("#" if choices.wall is None else choices.wall) - choices.roles.keys()
    return [Walls(walls | choices.symbols("wall"), "you said so")]


def _from_the_form(draft: Draft, free: list[str]) -> list[Walls]:
    if draft.block.is_moving_ai:
        return [Walls(set("@OTW") & set(free), "this is a Moving AI map")]
    return [Walls("#", "they are drawn as lines")] if draft.grid.thin else []


def _as_stated(draft: Draft, free: list[str]) -> list[Walls]:
    wall, floor = map(draft.block.legend.get, ("wall", "floor"))
    if set(free) & set(SURE_WALLS) or wall == floor:
        return []
    if not wall and floor in ("0", "1") and _is_matrix(draft.grid, free):
        wall = "1" if floor == "0" else "0"
    return [Walls(wall, "the text says so")] if wall and wall in free else []


def _many_digits(draft: Draft, free: list[str]) -> list[Walls]:
    if sum(draft.grid.counts[digit] > 1 for digit in TERRAIN[1:] if digit in free) > 2:
        message = "This grid has many different digits. Are they terrain costs?"
        raise MazeError(message, options=[AS_TERRAIN])
    return []


def _a_frame(draft: Draft, free: list[str]) -> list[Walls]:
    grid, lines = draft.grid, {symbol for symbol in free if symbol in LINES}
    if len(lines) < 3 or grid.border_share(lines) < 0.75:
        return []
    inner = [symbol for symbol in free if symbol not in lines]
    if any(map(grid.inner_share, lines)) or not set(inner) & set(SURE_WALLS + OFTEN_WALLS[0]):
        return []
    return [
        Walls({*walls.symbols, *lines}, f"{walls.reason}, inside a frame")
        for walls in _first_to_speak(draft, inner)
    ]


def _a_border_round_plain_floor(draft: Draft, free: list[str]) -> list[Walls]:
    grid = draft.grid
    has_floor = grid.has_blank_floor or any(grid.counts[each] > 1 for each in PLAIN_FLOORS[1:])
    if has_floor and free and free[0] != "-" and grid.border_share({free[0]}) >= FRAMED:
        return [] if {"0", "1"} <= set(free) else [Walls(free[0], "it makes the border")]
    return []


def _a_sure_wall(draft: Draft, free: list[str]) -> list[Walls]:
    has_rival = any(symbol in OFTEN_WALLS for symbol in _bulk(draft.grid, free))
    for symbol in SURE_WALLS:
        is_mark = symbol in "@" + MINUS_ONE and draft.grid.counts[symbol] == 1 and has_rival
        if symbol in free and not is_mark:
            return [Walls(symbol, "that symbol is nearly always a wall")]
    return []


def _beside_terrain(draft: Draft, free: list[str]) -> list[Walls]:
    return [Walls(set(free) & set("Xx0"), "the digits are costs")] if draft.choices.weights else []


def _drawn_lines(draft: Draft, free: list[str]) -> list[Walls]:
    return [Walls(set(free) & set("+-|"), "they join up")] if {"|", "-"} <= set(free) else []


def _a_border_of_ones(draft: Draft, free: list[str]) -> list[Walls]:
    grid = draft.grid
    if not _is_matrix(grid, free) or not _is_enclosed(grid, "0"):
        return []
    is_closed = not grid.border["0"] and (_has_marks(grid) or len(grid.ring) >= 16)
    if is_closed or len(grid.ring) >= 24:
        return [_border(grid, "1", "0")]
    return [ONES, ZEROS._replace(last_resort=True)] if _has_marks(grid) else [ZEROS, ONES]


def _ones_and_zeros(draft: Draft, free: list[str]) -> list[Walls]:
    """That a route exists is no evidence. The cells at the ends are."""
    grid, choices = draft.grid, draft.choices
    if not _is_matrix(grid, free):
        return [Walls("", "every cell is 1")] if grid.counts.keys() == {"1"} else []
    would_have_ends = _has_marks(grid) or grid.border["1"] != 1  # a lone gap is only one end
    is_in_zeros = _is_enclosed(grid, "1") and len(grid.ring) > 8 and would_have_ends
    given = given_ends(draft)
    if is_in_zeros or choices.start or choices.finish or (given.points and not given.source):
        return [ONES, ZEROS]
    if _has_marks(grid):
        return [ONES, ZEROS._replace(last_resort=True)]
    by_corners = {"00": [ONES._replace(or_else="0")], "11": [ZEROS._replace(or_else="1")]}
    return by_corners.get(grid.flat[0] + grid.flat[-1], [ONES, ZEROS])


def _a_usual_wall(draft: Draft, free: list[str]) -> list[Walls]:
    grid, bulk = draft.grid, _bulk(draft.grid, free)
    usual = [symbol for symbol in OFTEN_WALLS if symbol in bulk]
    if set(usual) == {"*", "+"}:  # either is floor in one course and wall in another
        if len(grid.ring) >= 16 and not grid.border[bulk[1]] and _is_enclosed(grid, bulk[1]):
            return [_border(grid, bulk[0], bulk[1])]
        return [Walls(symbol, "it is often a wall") for symbol in usual]
    if usual and grid.has_blank_floor:
        return [Walls(min(usual, key=bulk.index), "it is often a wall")]
    if len(usual) == len(bulk) == 2 and not grid.counts.keys() & set(PLAIN_FLOORS[1:]):
        return [Walls(symbol, "it is often a wall") for symbol in usual]  # the other is the floor
    return [Walls(usual[0], "it is often a wall", or_else="".join(usual[1:2]))] if usual else []


def _any_other_symbol(draft: Draft, free: list[str]) -> list[Walls]:
    grid = draft.grid
    bulk = [symbol for symbol in free if grid.counts[symbol] > 1 and symbol not in "SF"]
    if bulk and (grid.has_blank_floor or grid.counts.keys() & set(PLAIN_FLOORS[1:])):
        return [Walls(bulk[0], "it is not the floor")]
    if len(bulk) < 2:
        only = "".join(bulk) if _has_end_marks(grid) else ""
        return [Walls("", "there is nothing but floor", or_else=only)]
    if grid.border_share({bulk[0]}) >= FRAMED and bulk[0] not in OFTEN_FLOORS:
        return [Walls(bulk[0], "it makes the border")]
    return [Walls(symbol, "it is one of the commonest") for symbol in bulk[:4]]


RULES: list[Callable[[Draft, list[str]], list[Walls]]] = [
    _as_told,
    _from_the_form,
    _many_digits,
    _as_stated,
    _a_frame,
    _a_border_round_plain_floor,
    _a_sure_wall,
    _beside_terrain,
    _drawn_lines,
    _a_border_of_ones,
    _ones_and_zeros,
    _a_usual_wall,
    _any_other_symbol,
]
