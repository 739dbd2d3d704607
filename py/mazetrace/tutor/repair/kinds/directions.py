"""These rules edit the directions that a search tries."""

import re
from collections.abc import Callable, Iterator

from mazetrace.tutor.repair.edits import Edit, after, indent_of, replaced, spliced, together
from mazetrace.tutor.repair.source import Source
from mazetrace.tutor.repair.syntax import Node

MOVES = [(0, 1), (0, -1), (1, 0), (-1, 0)]


def wrong_direction(source: Source) -> Iterator[Edit]:
    """Yields repairs that turn one of four or more recursive calls to a direction left out.

    If `go(r + 1, c)` comes twice and nothing goes up, one of them becomes `go(r - 1, c)`.
    """
    for search in source.searches:
        calls = source.recursive_calls(search)
        for model in _with_no_opposite(calls) if len(calls) >= len(MOVES) else []:
            for call in (it for it in calls if len(it.children) == len(model.children)):
                pairs = zip(call.children, model.children, strict=True)
                moving = ((own, _turned(its)) for own, its in pairs if own.kind != "text")
                yield together(replaced(own, text) for own, text in moving if own.text != text)


def missing_direction(source: Source) -> Iterator[Edit]:
    """Yields repairs that add a missing direction, as a recursive call or in a list of moves.

    `go(r, c + 1)` gains `go(r, c - 1)` after it. `[(0, 1), (0, -1), (1, 0)]` gains `(-1, 0)`, at
    its end or in place of an entry.
    """
    for search in source.searches:
        calls = source.recursive_calls(search)
        lacking = _with_no_opposite(calls) if len(calls) < len(MOVES) else []
        copies = [_with_opposite_call(source, call) for call in lacking]
        yield from copies
        yield together(copies)
    for table in source.nodes("list"):
        moves = [_move_in(item) for item in table.children]
        lacking_moves = [move for move in MOVES if move not in moves]
        if moves and lacking_moves and set(moves) <= set(MOVES):
            last = table.children[-1]
            texts = [f"{last.text[0]}{r}, {c}{last.text[-1]}" for r, c in lacking_moves]
            yield replaced(
                table,
                spliced(table.text, replaced(last, ", ".join([last.text, *texts])), table.start),
            )
            yield from (replaced(item, texts[0]) for item in table.children)


def _move_in(item: Node) -> tuple[int, ...]:
    """Returns the numbers of a direction written in code as (0, -1), or () if it is no list.

    Only whole numbers of one digit are kept.
    """
    texts = [each.text for each in item.children] if item.kind == "list" else []
    return tuple(int(text) for text in texts if re.fullmatch(r"-?\d", text))


def _turned(node: Node) -> str:
    """Returns a node's code with + and - swapped before numbers, so row + 1 becomes row - 1."""
    steps = (it for it in node.walk("arithmetic") if it.children[-1].kind == "number")
    signs = [step.signs[-1] for step in steps if step.signs[-1].text in "+-"]
    turns = together(replaced(sign, "-" if sign.text == "+" else "+") for sign in signs)
    return spliced(node.text, turns, node.start)


def _with_opposite_call(source: Source, call: Node) -> Edit:
    """Makes the edit that adds a copy of a recursive call, going the opposite way.

    The edit is empty if the call does not stand among other recursive calls.
    """
    for node in call.outwards():
        if node.parent.kind == "logic" and len(source.recursive_calls(node.parent)) > 1:
            return replaced(node, f"{node.text} {node.parent.sign} {_turned(node)}")
        if node.is_statement and len(source.recursive_calls(node.parent)) > 1:
            return after(node, _turned(node).replace(f"\n{indent_of(node)}", "\n"))
    return ()


def _with_no_opposite(calls: list[Node]) -> list[Node]:
    """Lists the recursive calls in the code for which no other moves the opposite way."""

    def arguments(call: Node, text_of: Callable[[Node], str]) -> str:
        """Returns a call's name and arguments, but for string literals, as one text to compare."""
        return ",".join(text_of(it) for it in call.children if it.kind != "text").replace(" ", "")

    made = {arguments(call, lambda it: it.text) for call in calls}
    return [call for call in calls if arguments(call, _turned) not in made]
