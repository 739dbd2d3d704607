"""One sentence for each line of a listing, as it runs."""

from typing import Any

from ..maze import Position
from .narration import Narrator
from .stepper import Moment, Stepper
from .wording import number

PLAIN = {
    "enter": "A new call begins, with row = {row} and col = {col}.",
    "visit": "Mark {here}, so that the search does not walk into it again.",
    "found": "Base case: {here} is the finish, so report success to the caller.",
    "mark": "The way on from {here} reaches the finish, so {here} is on the path.",
    "succeed": "Pass the success back to the caller.",
    "dead-end": "Base case: no way on from {here} worked, so report failure to the caller.",
    "erase": "No way on from {here} worked. The search leaves it, and will not remember it.",
    "call": "Recursive case: call again for {to}. This call waits for the answer.",
    "pop": "Pop {here} from the top of the stack.",
    "parent": "Note that {to} was reached from {here}.",
    "cost": "Going by way of {here}, {to} costs g = {g}.",
    "estimate": "The estimate from {to} to the finish is h = {h}.",
    "swap": "That layer is done, so it is the other search's turn.",
    "turn": "Turn, to keep the right hand on the wall.",
    "fail": "Nothing is left to try, so report failure.",
}
# A test is told by where the program goes next: those markers, what to say then, and otherwise.
TESTS = {
    "goal": ("found path", "{here} is the finish.", "{here} is not the finish."),
    "next": ("look meet", "Look {way}, at {to}.", "Every neighbour of {here} has been looked at."),
    "look": ("next", "Refused: {to} {refusal}.", "{to} is open, and nothing rules it out."),
    "loop": ("fail", "Nothing is waiting any more.", "There are still cells waiting."),
    "stale": ("take", "{here} has not been tried.", "{here} was tried already, so drop it."),
    "better": ("parent", "That is the cheapest way to {to} yet.", "Refused: that is no cheaper."),
    "meet": ("path", "The other search has reached {to}.", "The other search has not seen {to}."),
    "dearer": ("next", "Refused: a cheaper way to {to} is known.", "No cheaper way is known."),
    "limit": ("call", "f = {f} is within the limit.", "Refused: f = {f} is over the limit."),
    "again": ("fail", "It has stood here like this before.", "This position is a new one."),
    "ahead": ("turn", "There is a wall ahead.", "The way ahead is open, so step forward."),
}
REFUSALS = {"Queue": "was seen already", "Priority queue": "was taken from the queue already"}
LOOKING = {"look", "meet", "dearer", "limit", "call", "parent", "cost", "better", "estimate"}


def notes_at(stepper: Stepper, narrator: Narrator, step: int) -> list[dict[str, Any]]:
    """What to show for each line of a step. Past the stepper's limit there are none."""
    moments = stepper.steps[step] if step < len(stepper.steps) else []
    after = [each[0] for each in stepper.steps[step + 1 : step + 2]] or [Moment("", {})]
    pairs = zip(moments, moments[1:] + after, strict=False)
    return [_note(narrator, step, moment, following.marker) for moment, following in pairs]


def _note(narrator: Narrator, step: int, moment: Moment, following: str) -> dict[str, Any]:
    maze, own, marker = narrator.maze, moment.variables, moment.marker
    here: Any = own.get("cell") or (own.get("row"), own.get("col"))
    to: Any = own.get("to") or (own.get("r"), own.get("c"))
    is_looking = marker in LOOKING or (marker == "next" and following in ("look", "meet"))
    facts = {name: _shown(value) for name, value in own.items()} | {"here": here, "to": to}
    if is_looking:
        facts["way"] = narrator.moves.names[maze.cell(*to) - maze.cell(*here)]
        facts["refusal"] = _refusal(narrator, to, own)
    text = PLAIN.get(marker, "")
    if marker in TESTS:
        outcomes, then, otherwise = TESTS[marker]
        text = then if following in outcomes.split() else otherwise
    if moment.returned:
        text = f"The call for {{to}} has come back with {_result(*moment.returned)}."
    return {
        "marker": marker,
        "sentence": text.format(**facts) or narrator.sentence(step),
        "look": maze.cell(*to) if is_looking else 0,
        "refused": text.startswith("Refused"),
        "exhausted": marker == "next" and not is_looking,
        "variables": [f"{name}={_shown(value)}" for name, value in own.items()],
    }


def _refusal(narrator: Narrator, to: Position, variables: dict[str, Any]) -> str:
    if not narrator.maze.grid[narrator.maze.cell(*to)]:
        return "is a wall"
    if "previous" in variables:
        return "is where this call came from"
    if narrator.solution.algorithm == "backtrack-forget":
        return "is on the trail"
    return REFUSALS.get(narrator.solution.method.memory, "was tried already")


def _result(value: object) -> str:
    if isinstance(value, bool):
        return str(value)
    return "FOUND" if value == -1 else f"{_shown(value)}, the lowest f over the limit"


def _shown(value: object) -> object:
    return number(value) if isinstance(value, float) else value
