"""This module serves the Generate control."""

from random import randrange

from mazetrace.mazes.generators import GENERATORS, carve
from mazetrace.mazes.trace import CELL_MASK, effect_of
from mazetrace.views.listing import listing

from .shown import Data, Shown, show


def generate(rows: int, cols: int, algorithm: str, loops: int, seed: str, watch: bool) -> Data:
    """Makes a maze, and returns its text and its seed, which is random if `seed` is blank.

    With `watch`, it adds a "run" of the steps that made the maze, with the generator's source.
    """
    seed = seed.strip() or str(randrange(100_000))
    before, trace, after = carve(rows, cols, algorithm, loops, seed)

    def tell(step: int) -> str:
        """Returns the sentence that describes one step of making the maze."""
        if not step:
            return f"Begin with {'an open room' if before.open_count else 'solid wall'}."
        event = trace.events[step - 1]
        at = before.label(event & CELL_MASK)
        if step > len(trace) - loops:
            return f"Open the wall at {at}, which makes a loop."
        return f"Build a wall at {at}." if effect_of(event).paint == "built" else f"Carve {at}."

    made: Data = {"text": after.text(), "seed": seed}
    if watch:
        source = listing(GENERATORS[algorithm])._asdict()
        made["run"] = {**show("carve", Shown(before, trace, tell, ())), "source": source}
    return made
