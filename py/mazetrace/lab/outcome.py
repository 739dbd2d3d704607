"""Judges a run of a student's code. Only a run that went wrong is diagnosed."""

from typing import Any, NamedTuple

from ..marking import check, judge_marks
from ..marking.verdict import Verdict
from ..maze import Maze
from ..solvers import search
from ..views.wording import NO_SOLUTION
from .calls import adjacent, is_open
from .diagnosis import Examination, Finding
from .replay import Replay

TIME_LIMIT = 10  # seconds
ENDINGS = {
    "stopped": "it was stopped here.",
    "timeout": f"it was still running after {TIME_LIMIT} s, so it was stopped. Is a loop endless?",
    "memory": "it ran out of memory.",
    "input": "input() has no keyboard to read here. Use the maze argument, or read Maze.txt.",
    "recursion": "the recursion never ends: it was stopped {depth} calls deep.",
    "fatal": "Python itself crashed, {depth} calls deep.",
}
BROWSER_LIMIT = (
    "the browser's stack gave out {depth} calls deep. That is the browser's limit, not your "
    "mistake: it comes early when recursion goes through any(), map() or lru_cache."
)

Ending = dict[str, Any]


class Outcome(NamedTuple):
    replay: Replay
    passed: bool
    summary: str
    finding: Finding | None = None
    notes: tuple[str, ...] = ()
    shortest: bool = False


def judge_run(maze: Maze, stream: list[Any]) -> Outcome:
    *seen, ending = stream
    seen = seen[: ending.get("at")]
    replay = Replay(maze, seen[seen.index(["reset"]) + 1 :] if ["reset"] in seen else seen)
    exam = Examination(replay)
    notes = [f"Only the first {len(seen)} steps can be replayed."] * ending.get("full", False)
    notes += ["The printed output was cut short."] * ending.get("flooded", False)
    if ending["kind"] == "no-solver":
        return Outcome(replay, False, ending["message"])
    if ending["kind"] != "done":
        finding = _unfinished(exam, ending)
        if finding.kind != "seen" and ending["kind"] == "error":
            notes.append(f"It ended on line {ending['line']} with {ending['message']}.")
        return Outcome(replay, False, finding.sentence, finding, tuple(notes))
    verdict = _best_verdict(maze, ending)
    notes += verdict.notes if ending["script"] else []
    if summary := _success(exam, ending, verdict):
        if carried := exam.carried_on():
            notes.append(f"It keeps searching after the finish, from step {carried.step}.")
        slow = exam.repeats()
        notes += [summary] * bool(slow)
        said = slow.sentence if slow else summary
        return Outcome(replay, True, said, slow, tuple(notes), verdict.shortest)
    finding = _wrong_answer(exam, ending, verdict)
    return Outcome(replay, False, finding.sentence, finding, tuple(notes))


def _best_verdict(maze: Maze, ending: Ending) -> Verdict:
    if ending["script"]:
        return check(maze, ending.get("answer", ""), file=ending.get("file", ""))
    verdicts = [check(maze, grid) for grid in ending["grids"] if grid]
    for way in (1, -1) if ending.get("path") else ():
        path = [at[::way] for at in ending["path"]]
        if all(maze.contains(*at) for at in path):
            marks = {maze.cell(*at) for at in path} - maze.finish_cells - {maze.start_cell}
            verdicts.append(judge_marks(maze, marks))
    verdicts.append(judge_marks(maze, set()))
    return max(
        verdicts, key=lambda each: (each.correct, each.verdict == "undecided", bool(each.marks))
    )


def _success(exam: Examination, ending: Ending, verdict: Verdict) -> str:
    """What to say if the run was right, or nothing."""
    maze, truth = exam.maze, ending.get("truth")
    if not search(maze, "bfs").solved:
        return "" if truth or exam.trespass() else f"Correct. {NO_SOLUTION}, and it found none."
    # With the ends side by side, 0 may be the length and [] the path.
    if truth is False and (verdict.length != 0 or ending["boolean"]):
        return ""
    if verdict.correct or verdict.verdict == "undecided":
        return f"{'Correct: ' * verdict.correct}{verdict.summary}"
    if ending["script"] or exam.trespass() or exam.dropped():
        return ""
    unmarked = all(symbol != "X" for _, symbol in exam.replay.marks.values())
    near = (adjacent(at, end) for at in exam.replay.remembered for end in maze.finishes)
    got_there = (exam.arrival and not exam.carried_on()) or (truth and (exam.arrival or any(near)))
    if unmarked and got_there and not ending.get("path"):
        return "It reaches the finish. It leaves no path in X, so there is no length to check."
    return ""


def _wrong_answer(exam: Examination, ending: Ending, verdict: Verdict) -> Finding:
    rules = [exam.swapped, exam.trespass]
    if not ending["full"]:
        rules += [exam.dropped, exam.swapped_bounds, exam.untried, exam.missed_finish]
    if ending["script"] and "file" not in ending:
        return _seen(exam, "it read Maze.txt but wrote no solvedMaze.txt.")
    if finding := next(filter(None, (rule() for rule in rules)), None):
        return finding
    fault = next(iter(verdict.faults), None)
    if fault and fault.kind == "dead-end" and fault.cell:
        left, carried = exam.left_marked(fault.cell), exam.carried_on()
        return carried if carried and left.step > carried.step else left
    if carried := exam.carried_on():
        return carried
    if fault and verdict.marks and fault.cell and fault.kind in ("through-wall", "swapped"):
        step = exam.replay.marks.get(fault.cell, (len(exam.replay.trace),))[0]
        what = fault.message[0].lower() + fault.message[1:]
        return Finding(fault.kind, step, fault.cell, exam.replay.line_at(step), what)
    ended = "it called exit()" if ending.get("exited") else "it ended"
    if ending.get("truth") is False:
        return _seen(exam, "it reported no path, but this maze has one.")
    if ending.get("truth") and not fault:
        return _seen(exam, "it reported a path, but this maze has none.")
    return _seen(exam, f"{ended}. {verdict.summary}")._replace(at=fault.cell if fault else None)


def _unfinished(exam: Examination, ending: Ending) -> Finding:
    kind, line = ending["kind"], ending.get("line", 0)
    active = [call for call in exam.calls if not call.return_step]
    finding = exam.swapped() if exam.visits else None
    finding = finding or exam.trespass()
    if kind == "error":
        if ending["message"].startswith("IndexError"):
            finding = finding or exam.index_error(line)
        return finding or _seen(exam, ending["message"], line)
    finding = (
        finding or exam.cycle() or (exam.repeats() if kind in ("timeout", "stopped") else None)
    )
    what = ENDINGS[kind]
    if kind == "fatal" and len(active) > 100:
        cells = [call.at for call in active if call.at]
        sensible = (
            cells
            and len(set(cells)) > len(cells) / 2
            and is_open(exam.maze, cells[len(cells) // 2])
        )
        what = BROWSER_LIMIT if sensible else ENDINGS["recursion"]
    return finding or _seen(exam, what.format(depth=len(active)), line)


def _seen(exam: Examination, what: str, line: int = 0) -> Finding:
    """What happened at the end, with no guess at the cause."""
    step = len(exam.replay.trace)
    at = next((call.at for call in reversed(exam.replay.search) if not call.return_step), None)
    return Finding("seen", step, at, line or exam.replay.line_at(step), what)
