"""Judges a run of a student's code. A false accusation costs more than silence."""

import re
from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from ..maze import Maze
from ..reading import read
from ..runners.contract import Ending
from ..runners.lines import described, file_of
from ..solvers import search
from ..views.wording import NO_SOLUTION
from .answers import PRIVATE, Answer, answers_in
from .calls import adjacent, is_open
from .compile_errors import compile_errors
from .finding import Finding
from .program_faults import copies_answer, endless_loop, ignores_maze, misread, wrong_letter
from .replay import Replay
from .search_faults import Examination
from .searched_maze import Scene, set_scene
from .undefined_behaviour import bad_index, no_return, small_array, warnings

TIME_LIMIT = 10  # seconds
ENDINGS = {
    "stopped": "it was stopped here.",
    "timeout": "it was still running at the time limit, so it was stopped.",
    "memory": "it ran out of memory.",
    "input": "it is waiting for typed input.",
    "package": "it needs the package {message}, which is not available here.",
    "recursion": "the recursion never ends: it was stopped {depth} calls deep.",
    "fatal": "Python itself crashed, {depth} calls deep.",
    "stack": "the stack gave out, {depth} calls deep.",
    "flood": "it wrote so much that it was stopped.",
    "unbuilt": "the compiler here gave up, which may be no fault of yours: {message}",
}
OUR_LIMIT = (
    "the browser's stack gave out {depth} calls deep. That is the browser's limit, not your mistake"
)
OUT_OF_STACK = {
    "fatal": OUR_LIMIT + ": it comes early when recursion goes through any(), map() or lru_cache.",
    "stack": OUR_LIMIT + ".",
}
CUT_SHORT = "timeout", "flood", "memory", "stack", "fatal", "recursion", "stopped"
NO_SOLVER = (
    "No search was seen. Define solve(maze, row, col), or open the maze's file and solve it."
)
SAYS_NO = re.compile(r"\b(no (path|solution|way|route|exit)|not (solv|found)|unsolvable)", re.I)
Rule = Callable[[], Finding | None]


class Outcome(NamedTuple):
    replay: Replay
    verdict: Literal["correct", "wrong", "unjudged"]
    summary: str
    finding: Finding | None = None
    notes: tuple[str, ...] = ()
    shortest: bool = False
    has_path: bool = False  # or there is none to give
    is_own_maze: bool = False
    ending: str = ""  # its kind
    errors: tuple[Finding, ...] = ()  # the compiler's

    @property
    def passed(self) -> bool:
        return self.verdict == "correct"


def judge_run(given: Maze | None, stream: list[Any]) -> Outcome:
    ending = stream[-1]
    if ending["kind"] == "compile":
        return _not_compiled(given, ending)
    outcome = _judge(given, stream)
    waiting = until_it_waits(stream)
    return _judge(given, waiting) if waiting and not outcome.passed else outcome


def _not_compiled(given: Maze | None, ending: Ending) -> Outcome:
    first, *others = errors = tuple(compile_errors(ending["errors"], ending["files"]))
    nothing = Replay(given or read("SF"), [], files=ending["files"])
    notes = tuple(error.sentence for error in others)
    return Outcome(nothing, "wrong", first.sentence, first, notes, ending="compile", errors=errors)


def until_it_waits(stream: list[Any]) -> list[Any]:
    """The run up to where typed input ran out, if what followed may be only for lack of it."""
    if not (stream[-1].get("wanted_answer") or stream[-1]["kind"] in ("timeout", "flood")):
        return []
    waits = (n for n, seen in enumerate(stream) if type(seen) is list and seen[0] == "waits")
    at = next(waits, None)
    return [] if at is None else [*stream[:at], stream[-1] | stream[at][1]]


def _judge(given: Maze | None, stream: list[Any]) -> Outcome:
    *seen, ending = stream
    scene = set_scene(seen, ending, given)
    unchanged = {each[1] for each in seen[-2000:] if type(each) is list and each[0] == "same"}
    files = seen[0][1] if seen and type(seen[0]) is list and seen[0][0] == "files" else []
    run = Run(scene, {"quoted": ""} | ending | {"unchanged": unchanged, "files": files})
    outcome = run.finished() if ending["kind"] == "done" else run.unfinished()
    notes = [*outcome.notes, *ending.get("notes", [])]
    if outcome.passed:
        notes += warnings(run.replay)
    if scene.is_own and scene.table:
        notes.append("This is the program's own maze, and it is judged by that.")
    if ending.get("full"):
        notes.append(f"Only the first {len(run.replay.trace)} steps can be replayed.")
    if ending.get("flooded"):
        notes.append("The printed output was cut short.")
    return outcome._replace(notes=tuple(notes), is_own_maze=scene.is_own, ending=ending["kind"])


class Run:
    def __init__(self, scene: Scene, ending: Ending) -> None:
        self.scene, self.ending = scene, ending
        self.maze = scene.maze or read("SF")
        self.replay = Replay(self.maze, scene.stream, files=ending["files"])
        self.is_offered = ending.get("offered", False)
        self.exam = Examination(self.replay, self.is_offered)
        self.is_solvable = search(self.maze, "bfs").solved
        self.answers = answers_in(self.maze, ending) if scene.maze else []
        # Only these have promised a path: a call of ours, and the assignment's file.
        self.is_bound = self.is_offered or any(each.is_handed_in for each in self.answers)
        self.ends_touch = any(adjacent(self.maze.start, end) for end in self.maze.finishes)
        self.reported = self._reported()

    def finished(self) -> Outcome:
        if self.scene.is_own and not self.replay.search and not self._best_is_correct():
            ignoring = ignores_maze(self.replay, self.ending, self.answers)
            if ignoring or not self.scene.table:
                return self._wrong(ignoring) if ignoring else self._unjudged(NO_SOLVER)
        if outcome := self._success():
            return outcome
        if not self.scene.is_sure or self.exam.moves_oddly():
            return self._unjudged("It ran, but its finish or its moves are too unclear to judge.")
        if finding := self._cause():
            return self._wrong(finding)
        return self._unjudged("It ran to its end, but no answer was found that could be judged.")

    def unfinished(self) -> Outcome:
        kind, line, exam = self.ending["kind"], self.ending.get("line", 0), self.exam
        if kind == "input" and self.answers and (outcome := self._success()) and outcome.has_path:
            return outcome  # it only waits for a key before it closes
        rules: list[Rule] = [*self._underlying(), exam.trespass, lambda: bad_index(exam)]
        if kind == "error" and self.ending.get("out_of_range"):
            rules.append(lambda: exam.index_error(line, len(self.replay.trace)))
        if not self.scene.is_sure or kind in ("input", "package"):
            rules = []
        if kind in CUT_SHORT:
            rules.append(exam.cycle)
        if kind in ("timeout", "flood"):
            rules += [lambda: endless_loop(self.replay, self.ending["unchanged"]), exam.repeats]
        if finding := _first(rules):
            where = f" on {described(line, file_of(line, self.replay.files))}" if line else ""
            ended = f"It ended{where} with {self.ending.get('message', '').rstrip('.')}."
            return self._wrong(finding)._replace(notes=(ended,) if kind == "error" else ())
        active = [call.at for call in exam.calls if not call.return_step]
        what = ENDINGS.get(kind, "{message}")
        if kind in OUT_OF_STACK and len(active) > 100:
            cells = list(filter(None, active))
            is_sensible = len(set(cells)) > len(cells) / 2 and is_open(self.maze, cells[-1])
            what = (
                OUT_OF_STACK[kind] if is_sensible or len(set(cells)) > 50 else ENDINGS["recursion"]
            )
        is_wrong = kind == "error" or what == ENDINGS["recursion"]
        seen = self._seen(what.format(depth=len(active), message=self.ending.get("message")), line)
        return Outcome(self.replay, "wrong" if is_wrong else "unjudged", seen.sentence, seen)

    def _best_is_correct(self) -> bool:
        return bool(self.scene.table and self.answers and self.answers[-1].verdict.correct)

    def _reported(self) -> bool | None:
        """Whether the program itself says that there is a path, if it says."""
        if self.is_offered:
            is_number = self.ending.get("truth") is False and not self.ending.get("boolean")
            may_be_a_length = is_number and self.ends_touch
            return None if may_be_a_length else self.ending.get("truth")
        roots = [call for call in self.replay.search if call.parent < 0]
        if any(call.truth for call in roots):
            return True
        is_false = roots and all(call.says_no for call in roots)
        says_no = SAYS_NO.search(self.ending.get("stdout", "")[-300:])
        return False if says_no or (is_false and not self.exam.carried_on()) else None

    def _success(self) -> Outcome | None:
        exam, reported = self.exam, self.reported
        if not self.is_solvable:
            has_looked = exam.visits or reported is False or self.is_offered
            if reported or exam.trespass() or not (has_looked and self.scene.is_sure):
                return None
            said = f"Correct. {NO_SOLUTION}, and it found none."
            return Outcome(self.replay, "correct", said, has_path=True)
        best = self.answers[-1] if self.answers else None
        # A path that it printed or wrote stands, whatever its functions returned.
        is_denied = reported is False and (
            self.is_offered or self.ends_touch or (best and best.source in PRIVATE)
        )
        if best and best.verdict.correct and not is_denied:
            return self._correct(best)
        if reported is False or self.ending.get("full") or exam.trespass() or exam.dropped():
            return None
        if any(each.verdict.marks and self._is_meant(each) for each in self.answers):
            return None
        has_arrived = exam.arrival and (reported or not exam.carried_on())
        near = (adjacent(at, end) for at in self.replay.remembered for end in self.maze.finishes)
        is_filed = self.is_bound and not self.is_offered
        if (has_arrived or (reported and not exam.visits[1:] and any(near))) and not is_filed:
            said = "It reaches the finish. It gives no path, so only that was judged."
            return Outcome(
                self.replay, "correct", said, shortest=self.ends_touch, has_path=self.ends_touch
            )
        return None

    def _correct(self, answer: Answer) -> Outcome:
        notes = [
            f"Judged by {answer.source}.",
            *(answer.verdict.notes if answer.is_handed_in else []),
        ]
        if self.is_bound and (carried := self.exam.carried_on()):
            notes.append(f"It keeps searching after the finish, from step {carried.step}.")
        summary, slow = f"Correct: {answer.verdict.summary}", self.exam.repeats()
        if slow and self.is_offered:
            summary, notes = slow.sentence, [*notes, summary]
        elif slow:
            notes.append(f"It is slow. {self.replay.placed(slow).sentence}")
        finding = slow if self.is_offered else None
        shortest = answer.verdict.shortest
        return Outcome(self.replay, "correct", summary, finding, tuple(notes), shortest, True)

    def _is_meant(self, answer: Answer) -> bool:
        """Many programs mark what they visit and claim no path. The assignment's X is a claim."""
        has_x = any(symbol == "X" for _, symbol in self.replay.marks.values())
        is_shown = self.is_offered or answer.source not in PRIVATE
        return answer.is_handed_in or (has_x and is_shown and not self.scene.is_own)

    def _cause(self) -> Finding | None:
        exam, reported = self.exam, self.reported
        meant = next(
            (a.verdict for a in self.answers if a.verdict.marks and self._is_meant(a)), None
        )
        if meant and meant.verdict == "undecided":
            return None
        came_near = any(adjacent(at, end) for at in exam.reached for end in self.maze.finishes)
        never_got_there = len(exam.visits) > 1 and not came_near and self.is_solvable
        has_failed = self.is_bound or meant or reported is False or never_got_there
        rules: list[Rule] = [exam.wall_as_success, *([exam.trespass] if reported else [])]
        if has_failed:
            rules = [lambda: copies_answer(self.replay, self.ending), *self._underlying()]
            rules += [exam.wall_as_success, exam.trespass, lambda: bad_index(exam)]
        if has_failed and not self.ending.get("full"):
            rules += [exam.finish_as_failure, exam.dropped, exam.swapped_bounds, exam.untried]
            rules += [lambda: wrong_letter(exam.missed_finish(), self.maze, self.ending)]
        if (finding := _first(rules)) or not has_failed:
            return finding
        fault = meant.faults[0] if meant and meant.faults else None
        carried = exam.carried_on() if self.is_bound else None
        if fault and fault.kind == "dead-end" and fault.cell:
            left = exam.left_marked(fault.cell)
            return carried if carried and left.step > carried.step else left
        if fault and fault.cell and fault.kind in ("through-wall", "swapped") and not carried:
            step = self.replay.marks.get(fault.cell, (len(self.replay.trace),))[0]
            what = fault.message[0].lower() + fault.message[1:]
            return Finding(fault.kind, step, fault.cell, self.replay.line_at(step), what)
        return carried or self._what_was_seen(meant.summary if meant else "No path is marked.")

    def _what_was_seen(self, summary: str) -> Finding:
        if self.reported is False and self.is_solvable:
            return self._seen("it reported no path, but this maze has one.")
        if self.reported and not self.is_solvable:
            return self._seen("it reported a path, but this maze has none.")
        ended = "it called exit()" if self.ending.get("exited") else "it ended"
        return self._seen(f"{ended}. {summary}")

    def _underlying(self) -> list[Rule]:
        """Faults that would make every other rule misjudge the search."""
        return [
            lambda: small_array(self.replay),
            self._misread,
            self.exam.swapped,
            lambda: no_return(self.replay),
        ]

    def _misread(self) -> Finding | None:
        return None if self.scene.is_own else misread(self.replay, self.scene.table)

    def _seen(self, what: str, line: int = 0) -> Finding:
        """What happened at the end, with no guess at the cause."""
        step = len(self.replay.trace)
        at = next((call.at for call in reversed(self.replay.search) if not call.return_step), None)
        return self.replay.placed(
            Finding("seen", step, at, line or self.replay.line_at(step), what)
        )

    def _wrong(self, finding: Finding) -> Outcome:
        finding = self.replay.placed(finding)
        return Outcome(self.replay, "wrong", finding.sentence, finding)

    def _unjudged(self, why: str) -> Outcome:
        return Outcome(self.replay, "unjudged", why)


def _first(rules: list[Rule]) -> Finding | None:
    return next(filter(None, (rule() for rule in rules)), None)
