"""The rules that give a run its verdict. The first that gives an Outcome decides."""

import re
from math import dist

from mazetrace.assignment.inputs import TAKES_A_GOAL
from mazetrace.assignment.judge.answers import printed_maze
from mazetrace.mazes.maze import is_open
from mazetrace.runners.contract import CompileError
from mazetrace.views.wording import NO_SOLUTION

from .causes import cause_of_ending, cause_of_failure, cause_of_wrong_answer
from .compile_errors import compile_errors
from .facts import SAYS_NO, Facts
from .outcome import Finding, Outcome, wrong
from .program_faults import ignores_maze
from .replay import described
from .search_faults import carried_on, dropped, repeats, trespass

ENDINGS = {
    "stopped": "it was stopped before it had finished.",
    "work": "it was still running at the limit on work, so it was stopped.",
    "timeout": "it was still running at the time limit, so it was stopped.",
    "memory": "it ran out of memory.",
    "input": "it is waiting for typed input.",
    "package": "it needs the package {message}, which is not available here.",
    "fatal": "Python itself crashed, {depth} calls deep.",
    "stack": "the stack gave out, {depth} calls deep.",
    "flood": "it wrote so much that it was stopped.",
    "unbuilt": "the compiler here gave up, which may be no fault of yours: {message}",
}
OUR_LIMIT = (
    "the browser's stack gave out {} calls deep. That is the browser's limit, not your mistake"
)
CALLS_A_CELL = 3  # a search may go through helpers
THROUGH_C = ": it comes early when recursion goes through any(), map() or lru_cache"
NO_SOLVER = (
    "It never opened the maze. No search was seen either. "
    "Define solve(maze, row, col), or open the maze's file and solve it."
)


def _unjudged(facts: Facts, why: str) -> Outcome:
    return Outcome(facts.replay, "unjudged", why)


def no_search(facts: Facts) -> Outcome | None:
    whose, answer = facts.searched.whose, facts.answer
    if whose == "given" or facts.replay.search or facts.has_opened:
        return None
    if whose == "own" and answer and answer.verdict.correct:
        return None
    if finding := ignores_maze(facts):
        return wrong(facts.replay, finding)
    return _unjudged(facts, NO_SOLVER) if whose == "none" and facts.searched.maze else None


def no_maze(facts: Facts) -> Outcome | None:
    why = "It ran, but its maze could not be read, so its answer was not judged."
    return None if facts.searched.maze else _unjudged(facts, why)


def no_solution(facts: Facts) -> Outcome | None:
    has_looked = facts.visits or facts.reported is False or facts.is_offered
    if facts.is_solvable or facts.reported or not (has_looked and facts.searched.is_sure):
        return None
    said = f"Correct. {NO_SOLUTION}, and it found none."
    return None if trespass(facts) else Outcome(facts.replay, "correct", said)


def denies_its_success(facts: Facts) -> Outcome | None:
    has_shown_it = any(each.is_shown and each.verdict.correct for each in facts.answers)
    if has_shown_it or facts.is_bound or not facts.is_solvable:
        return None
    last_line = facts.ending.printed.rstrip().rpartition("\n")[2]
    why = "Its search succeeds, but it prints that there is no path."
    return _unjudged(facts, why) if facts.reported and SAYS_NO.search(last_line) else None


def right_path(facts: Facts) -> Outcome | None:
    """A path that it printed or wrote stands, whatever its functions returned."""
    answer, files = facts.answer, facts.replay.files
    if not (facts.is_solvable and answer and answer.verdict.correct):
        return None
    is_denied = facts.reported is False and (facts.is_offered or not answer.is_shown)
    if is_denied or (facts.ends_touch and facts.says_no):
        return None
    summary = f"Correct: {answer.verdict.summary}"
    notes = [f"Judged by {answer.source}.", *(answer.verdict.notes if answer.file else [])]
    if facts.is_bound and (carried := carried_on(facts)):
        notes.append(f"It keeps searching after the finish, from step {carried.step}.")
    if (slow := repeats(facts)) and facts.is_offered:
        return Outcome(facts.replay, "correct", slow.sentence(files), slow, (*notes, summary))
    if slow:
        notes.append(f"It is slow. {slow.sentence(files)}")
    return Outcome(facts.replay, "correct", summary, notes=tuple(notes))


def empty_answer_file(facts: Facts) -> Outcome | None:
    """The file alone counts, even if the search and the screen are right."""
    answer = facts.answer
    if not (answer and answer.is_handed_in and facts.is_solvable) or answer.verdict.marks:
        return None
    if answer.verdict.correct or not printed_maze(facts.maze, facts.ending).correct:
        return None
    lack = "is not the solved maze" if answer.has_maze else "holds no maze"
    what = f"{answer.file} {lack}. The printed maze is right, but the file is what counts."
    return wrong(facts.replay, facts.seen(what))


def only_reaches_finish(facts: Facts) -> Outcome | None:
    if facts.reported is False or facts.ending.is_full or facts.is_filed or facts.claim:
        return None
    if not (facts.is_solvable and _has_arrived(facts)) or trespass(facts) or dropped(facts):
        return None
    if (answer := facts.answer) and answer.is_shown and answer.verdict.marks:
        why = f"It reaches the finish, but the marks in {answer.source} are not one path. "
        why += f"They may only show what it visited. If not: {answer.verdict.summary}"
        return _unjudged(facts, why)
    said = "It reaches the finish. It gives no path, so only that was judged."
    return Outcome(facts.replay, "correct", said, has_path=facts.ends_touch)


def _has_arrived(facts: Facts) -> bool:
    if facts.arrival and (facts.reported or not carried_on(facts)):
        return any(call.parent < 0 and dist(at, facts.maze.start) <= 1 for call, at in facts.visits)
    is_a_loop = bool(facts.reported) and not facts.visits[1:]
    return is_a_loop and any(map(facts.is_near_finish, facts.replay.remembered))


def guessed_call(facts: Facts) -> Outcome | None:
    """Only solve(maze, row, col) was asked for. Another function may want other arguments."""
    if not facts.offered or re.search("[\"']F[\"']", "".join(facts.run.program.files.values())):
        return None
    signature = facts.offered[0].signature
    if signature.startswith("solve(") and not re.search(TAKES_A_GOAL, signature):
        return None
    why = f"Its file never calls {signature}, so the arguments were guessed, and that did not work."
    return _unjudged(facts, f"{why} Add a call of your own.")


def too_unclear(facts: Facts) -> Outcome | None:
    why = "It ran, but its finish or its moves are too unclear to judge."
    return _unjudged(facts, why) if not facts.searched.is_sure or facts.moves_oddly() else None


def failed(facts: Facts) -> Outcome:
    if finding := cause_of_failure(facts):
        return wrong(facts.replay, finding)
    return _unjudged(facts, "It ran to its end, but no answer was found that could be judged.")


def as_declared(facts: Facts) -> Outcome:
    """Its answer alone decides."""
    answer = facts.answers[0]
    verdict = answer.verdict
    if verdict.correct:
        notes = (f"Judged by {answer.source}.",)
        return Outcome(facts.replay, "correct", f"Correct: {verdict.summary}", notes=notes)
    if verdict.verdict == "undecided":
        return _unjudged(facts, verdict.summary)
    if finding := cause_of_wrong_answer(facts):
        return wrong(facts.replay, finding, verdict.summary)
    at = next((fault.cell for fault in verdict.faults), None)
    finding = Finding("seen", len(facts.replay.trace), at, 0, verdict.summary)
    return Outcome(facts.replay, "wrong", verdict.summary, finding)


def not_compiled(facts: Facts) -> Outcome | None:
    files = facts.replay.files
    if not (errors := compile_errors(facts.run.all_of(CompileError), files)):
        return None
    notes = (error.sentence(files) for error in errors[1:])
    return wrong(facts.replay, errors[0], *notes)._replace(errors=tuple(errors))


def explained_ending(facts: Facts) -> Outcome | None:
    ending, finding = facts.ending, cause_of_ending(facts)
    if finding and ending.kind == "error":
        where = f" on {described(ending.line, facts.replay.files)}" if ending.line else ""
        return wrong(facts.replay, finding, f"It ended{where} with {ending.message.rstrip('.')}.")
    return wrong(facts.replay, finding) if finding else None


def unexplained_ending(facts: Facts) -> Outcome:
    ending, active = facts.ending, [call.at for call in facts.calls if not call.return_step]
    kind, depth, cells = ending.kind, len(active), [at for at in active if at]
    is_out_of_stack = kind in ("stack", "fatal") and depth > 100
    is_sensible = len(set(cells)) > len(cells) / 2 and is_open(facts.maze, cells[-1])
    has_room = not cells and depth <= CALLS_A_CELL * facts.maze.open_count
    if is_out_of_stack and (is_sensible or has_room or len(set(cells)) > 50):
        what = OUR_LIMIT.format(depth) + (THROUGH_C if kind == "fatal" else "") + "."
    elif is_out_of_stack or kind == "recursion":
        what = f"the recursion never ends: it was stopped {depth} calls deep."
        return wrong(facts.replay, facts.seen(what, ending.line))
    elif kind == "error":
        return wrong(facts.replay, facts.seen(ending.message, ending.line))
    else:
        what = ENDINGS[kind].format(depth=depth, message=ending.message)
    return wrong(facts.replay, facts.seen(what, ending.line))._replace(verdict="unjudged")


FINISHED = (
    no_search,
    no_maze,
    no_solution,
    denies_its_success,
    right_path,
    empty_answer_file,
    only_reaches_finish,
    guessed_call,
    too_unclear,
    failed,
)
UNFINISHED = not_compiled, guessed_call, explained_ending, unexplained_ending
