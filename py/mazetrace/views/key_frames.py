"""Chooses the steps that tell a search's story on one sheet, as the lecture's handout does."""

from itertools import pairwise

from mazetrace.mazes.trace import EFFECTS, Trace

FRAMES = 9


def key_steps(trace: Trace) -> list[int]:
    """Lists, in order, up to FRAMES step numbers that sum up a search.

    They are the first and last steps, the arrival at the finish, and the first four turns between
    advancing and backing up. The rest fill the widest gaps before the arrival.
    """
    effects = [EFFECTS[kind] for kind in trace.kinds()]
    pairs = list(enumerate(pairwise(effects), 1))
    arrival = next((step for step, (_, after) in pairs if after.paint == "path"), len(effects))
    turns = [step for step, (a, b) in pairs[:arrival] if {a.verb, b.verb} == {"push", "pop"}]
    steps = {min(1, len(effects)), arrival, len(effects), *turns[:4]}
    while len(steps) < FRAMES:
        gaps = pairwise(sorted(step for step in steps if step <= arrival))
        first, last = max(gaps, key=lambda gap: gap[1] - gap[0], default=(0, 0))
        if last - first < 2:
            break
        steps.add((first + last) // 2)
    return sorted(steps)
