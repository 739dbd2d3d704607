"""This module works out which symbols are walls. The first rule that has an answer is followed."""

from collections.abc import Callable, Iterable, Set
from typing import NamedTuple

from mazetrace.mazes.errors import MazeError, Option

from .draft import Draft, Place
from .grid import SymbolGrid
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
    """This is one proposal of which symbols are the walls, with the reason to show the user."""

    symbols: Iterable[str]
    reason: str
    last_resort: bool = False  # worth a question only if it has a path and the others have none
    or_else: str = ""  # what they might well be instead


ONES, ZEROS = Walls("1", "1 is usually the wall"), Walls("0", "the ends are on 1s")
AS_TERRAIN = Option("Digits are costs", {"weights": True})


def propose_walls(draft: Draft) -> list[Draft]:
    """Returns a copy of `draft`, a partial parse, for each set of symbols that could be the walls.

    The likeliest is first. It raises MazeError to ask whether many different digits are costs.
    """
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
        for walls in _walls_by_first_rule(draft, free)
    ]


def with_walls(
    draft: Draft, symbols: Iterable[str], question: str, place: Place = (None, None)
) -> Draft:
    """Returns a copy of the parse with those symbols as its walls, recorded as a guess.

    `question` is what to ask the user about the guess, and `place` is its line and column.
    """
    walls = frozenset(symbols)
    return draft._replace(walls=walls).guessing(question, wall_option(walls), place)


def wall_option(walls: Set[str]) -> Option:
    """Returns the option that the user can choose to make those symbols the walls."""
    return Option(f"Walls are {spell(walls)}", {"wall": "".join(sorted(walls))})


def stated_ends(draft: Draft) -> dict[str, str]:
    """Returns the symbols that the text's legend gives for "start" and "finish", by those names.

    A symbol is left out if it is absent or has another role, or if it occurs more than once for the
    start, or more than MOST_MARKS times for the finish. One symbol for both gives {}.
    """
    stated, counts = {}, draft.grid.counts
    for end, most in ("start", 1), ("finish", MOST_MARKS):
        symbol = draft.block.legend.get(end, "")
        is_overruled = symbol in draft.choices.roles or symbol in draft.walls
        if 0 < counts[symbol] <= most and not is_overruled:
            stated[end] = symbol
    return stated if len({*stated.values()}) == len(stated) else {}


def floor_symbols(draft: Draft) -> set[str]:
    """Returns the symbols that stand for floor, once the walls are known.

    They are blanks, dots and the like, any that the user or the legend names, and digits if those
    are costs. With no blank or dotted floor, 0 or the commonest other symbol is taken.
    """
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


def _walls_by_first_rule(draft: Draft, free: list[str]) -> list[Walls]:
    """Tries each of RULES for finding the walls, and returns the first proposals that any makes.

    `free` lists the symbols that have no role yet, the commonest on the border first. Every rule
    takes it, and returns [] if the rule does not apply.
    """
    return next(filter(None, (rule(draft, free) for rule in RULES)))


def _has_end_marks(grid: SymbolGrid) -> bool:
    """Says whether two or more symbols such as S and F, for start or finish, occur 1 to 3 times."""
    return sum(0 < grid.counts[symbol] <= MOST_MARKS for symbol in END_LETTERS + "23") >= 2


def _bulk(grid: SymbolGrid, free: list[str]) -> list[str]:
    """Lists the symbols in `free` that seem to be wall or floor, and not a start or a finish.

    `free` has those with no role yet. One is listed if it occurs more than once and is no letter
    such as S or F, or if it is a usual wall in a grid that has two such letters.
    """
    spare = OFTEN_WALLS if _has_end_marks(grid) else ""
    return [s for s in free if s in spare or (grid.counts[s] > 1 and s not in END_LETTERS)]


def _is_of_zeros_and_ones(grid: SymbolGrid, free: list[str]) -> bool:
    """Says whether 0 and 1 are both in `free`, and no X, x, * or + could be the wall instead.

    `free` lists the grid's symbols that have no role yet.
    """
    return {"0", "1"} <= set(free) and not set(_bulk(grid, free)) & set("Xx*+")


def _has_other_symbols(grid: SymbolGrid) -> bool:
    """Says whether the grid has any symbol other than 0, 1 and space."""
    return bool(grid.counts.keys() - set("01 "))


def _is_enclosed(grid: SymbolGrid, floor: str) -> bool:
    """Says whether `floor` looks like passages inside a border, and not obstacles in a field.

    It must make at most 15% of the border, and at least a third of the cells inside it.
    """
    return grid.border_share({floor}) <= 1 - FRAMED and grid.inner_share(floor) >= 1 / 3


def _border_as_wall(grid: SymbolGrid, wall: str, floor: str) -> Walls:
    """Returns a proposal that the symbol `wall` is the wall, because it makes the border.

    `floor` is noted as the alternative unless the border has at least 24 cells, and 8 more for each
    of them that is `floor`.
    """
    is_sure = len(grid.ring) >= 24 + 8 * grid.border[floor]
    return Walls(wall, f"{wall} makes the border", or_else="" if is_sure else floor)


def _as_told(draft: Draft, free: list[str]) -> list[Walls]:
    """Returns the wall symbols that the user named, as a list of one proposal, or else []."""
    choices = draft.choices
    if choices.wall is None and not choices.symbols("wall"):
        return []
    walls = set("#" if choices.wall is None else choices.wall) - choices.roles.keys()
    return [Walls(walls | choices.symbols("wall"), "you said so")]


def _from_the_form(draft: Draft, free: list[str]) -> list[Walls]:
    """Proposes the wall symbols that the text's format fixes, or returns [] if it fixes none.

    The formats that do are Moving AI maps, and drawings with thin walls such as +--+.
    """
    if draft.block.is_moving_ai:
        return [Walls(set("@OTW") & set(free), "this is a Moving AI map")]
    return [Walls("#", "they are drawn as lines")] if draft.grid.thin else []


def _as_stated(draft: Draft, free: list[str]) -> list[Walls]:
    """Proposes the wall symbol that the text's own legend states, such as "1 = wall", or gives [].

    If that states only that 0 or 1 is the floor, the other is the wall. It gives [] if the grid has
    a symbol that is nearly always a wall, such as #.
    """
    wall, floor = map(draft.block.legend.get, ("wall", "floor"))
    if set(free) & set(SURE_WALLS) or wall == floor:
        return []
    if not wall and floor in ("0", "1") and _is_of_zeros_and_ones(draft.grid, free):
        wall = "1" if floor == "0" else "0"
    return [Walls(wall, "the text says so")] if wall and wall in free else []


def _many_digits(draft: Draft, free: list[str]) -> list[Walls]:
    """Raises MazeError to ask whether the digits are costs, if there are many, or else returns [].

    Many means that more than two of 2 to 9 occur repeatedly, and are in `free`, the symbols that
    have no role yet.
    """
    if sum(draft.grid.counts[digit] > 1 for digit in TERRAIN[1:] if digit in free) > 2:
        message = "This grid has many different digits. Are they terrain costs?"
        raise MazeError(message, options=[AS_TERRAIN])
    return []


def _a_frame(draft: Draft, free: list[str]) -> list[Walls]:
    """Proposes as walls a frame of line symbols, such as + - |, and whatever is wall inside it.

    It returns [] unless three or more such symbols make at least 75% of the border and occur
    nowhere else, and a usual wall such as # is there too. `free` has the symbols with no role.
    """
    grid, lines = draft.grid, {symbol for symbol in free if symbol in LINES}
    if len(lines) < 3 or grid.border_share(lines) < 0.75:
        return []
    inner = [symbol for symbol in free if symbol not in lines]
    if any(map(grid.inner_share, lines)) or not set(inner) & set(SURE_WALLS + OFTEN_WALLS[0]):
        return []
    return [
        Walls({*walls.symbols, *lines}, f"{walls.reason}, inside a frame")
        for walls in _walls_by_first_rule(draft, inner)
    ]


def _a_border_round_plain_floor(draft: Draft, free: list[str]) -> list[Walls]:
    """Proposes as the wall a symbol that makes at least 85% of the border, or else returns [].

    The floor must be blanks, dots or the like. `free` lists the symbols with no role yet, the
    commonest on the border first. It does not apply to a border of -, or a grid with both 0 and 1.
    """
    grid = draft.grid
    has_floor = grid.has_blank_floor or any(grid.counts[each] > 1 for each in PLAIN_FLOORS[1:])
    if has_floor and free and free[0] != "-" and grid.border_share({free[0]}) >= FRAMED:
        return [] if {"0", "1"} <= set(free) else [Walls(free[0], "it makes the border")]
    return []


def _a_sure_wall(draft: Draft, free: list[str]) -> list[Walls]:
    """Proposes as the wall the first of SURE_WALLS, such as #, that has no role yet, or returns [].

    A lone @ or -1 is passed over if another symbol could be the wall, as it may mark an end.
    """
    has_rival = any(symbol in OFTEN_WALLS for symbol in _bulk(draft.grid, free))
    for symbol in SURE_WALLS:
        is_mark = symbol in "@" + MINUS_ONE and draft.grid.counts[symbol] == 1 and has_rival
        if symbol in free and not is_mark:
            return [Walls(symbol, "that symbol is nearly always a wall")]
    return []


def _beside_terrain(draft: Draft, free: list[str]) -> list[Walls]:
    """Proposes any X, x and 0 as the walls if the user said that digits are costs, or gives []."""
    return [Walls(set(free) & set("Xx0"), "the digits are costs")] if draft.choices.weights else []


def _drawn_lines(draft: Draft, free: list[str]) -> list[Walls]:
    """Proposes the line symbols + - | as the walls if both - and | are in `free`, or returns [].

    `free` lists the grid's symbols that have no role yet.
    """
    return [Walls(set(free) & set("+-|"), "they join up")] if {"|", "-"} <= set(free) else []


def _a_border_of_ones(draft: Draft, free: list[str]) -> list[Walls]:
    """Proposes which digit is the wall in a grid of 0s and 1s whose border is nearly all 1s.

    It proposes 1 alone if the border is long or closed enough, and otherwise each in turn. Any
    other grid gives [].
    """
    grid = draft.grid
    if not _is_of_zeros_and_ones(grid, free) or not _is_enclosed(grid, "0"):
        return []
    is_closed = not grid.border["0"] and (_has_other_symbols(grid) or len(grid.ring) >= 16)
    if is_closed or len(grid.ring) >= 24:
        return [_border_as_wall(grid, "1", "0")]
    return [ONES, ZEROS._replace(last_resort=True)] if _has_other_symbols(grid) else [ZEROS, ONES]


def _ones_and_zeros(draft: Draft, free: list[str]) -> list[Walls]:
    """Proposes 1, 0 or each in turn as the wall of a grid of 0s and 1s.

    With no sign of a start or a finish, it goes by the first and last cells. That a route exists is
    no evidence. A grid of nothing but 1s has no walls, and any other grid gives [].
    """
    grid, choices = draft.grid, draft.choices
    if not _is_of_zeros_and_ones(grid, free):
        return [Walls("", "every cell is 1")] if grid.counts.keys() == {"1"} else []
    would_have_ends = (
        _has_other_symbols(grid) or grid.border["1"] != 1
    )  # a lone gap is only one end
    is_in_zeros = _is_enclosed(grid, "1") and len(grid.ring) > 8 and would_have_ends
    given = given_ends(draft)
    if is_in_zeros or choices.start or choices.finish or (given.points and not given.source):
        return [ONES, ZEROS]
    if _has_other_symbols(grid):
        return [ONES, ZEROS._replace(last_resort=True)]
    by_corners = {"00": [ONES._replace(or_else="0")], "11": [ZEROS._replace(or_else="1")]}
    return by_corners.get(grid.flat[0] + grid.flat[-1], [ONES, ZEROS])


def _a_usual_wall(draft: Draft, free: list[str]) -> list[Walls]:
    """Proposes a symbol that is often a wall, such as X or *, or each of two if that is unclear.

    It returns [] if there is no such symbol among `free`, those that have no role yet.
    """
    grid, bulk = draft.grid, _bulk(draft.grid, free)
    usual = [symbol for symbol in OFTEN_WALLS if symbol in bulk]
    if set(usual) == {"*", "+"}:  # either is floor in one course and wall in another
        if len(grid.ring) >= 16 and not grid.border[bulk[1]] and _is_enclosed(grid, bulk[1]):
            return [_border_as_wall(grid, bulk[0], bulk[1])]
        return [Walls(symbol, "it is often a wall") for symbol in usual]
    if usual and grid.has_blank_floor:
        return [Walls(min(usual, key=bulk.index), "it is often a wall")]
    if len(usual) == len(bulk) == 2 and not grid.counts.keys() & set(PLAIN_FLOORS[1:]):
        return [Walls(symbol, "it is often a wall") for symbol in usual]  # the other is the floor
    return [Walls(usual[0], "it is often a wall", or_else="".join(usual[1:2]))] if usual else []


def _any_other_symbol(draft: Draft, free: list[str]) -> list[Walls]:
    """Proposes one or more of the common symbols as the wall, or that there are no walls.

    It is the last rule, so it always proposes something.
    """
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
