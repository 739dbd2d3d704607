"""The one loop that runs a program on a suite of mazes."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import NamedTuple, get_args

from mazetrace.assignment.inputs import Inputs, program_for
from mazetrace.assignment.parsing import as_pasted
from mazetrace.assignment.table import assignment_of
from mazetrace.mazes.maze import Maze
from mazetrace.runners.contract import TOO_LONG, Kind, Program, Running

from .diagnosis.outcome import Outcome
from .trying import try_on

MOST_TIMEOUTS = MOST_DIAGNOSED = 3
# Where work is counted, the clock need only catch what that misses. It allows this many times the
# rubric's seconds. Python gets more, as a right program may spend long in a call such as deepcopy.
SLACK = {"python": 18, "c": 6, "cpp": 6, "java": 6}
HOPELESS = "compile", "unbuilt", "stopped"


class Trial(NamedTuple):
    name: str
    maze: Maze
    outcome: Outcome

    @property
    def passed(self) -> bool:
        return self.outcome.passed and self.outcome.has_path and self.outcome.maze_used == "given"

    @property
    def kind(self) -> Kind:
        return self.outcome.run.ending.kind

    @property
    def is_watched(self) -> bool:
        return self.outcome.run.program.watch != "nothing"

    @property
    def length(self) -> int:
        return (self.outcome.answer and self.outcome.answer.verdict.length) or 0

    @property
    def pasted(self) -> str:
        """Its maze, for the page's Maze box."""
        is_declared = assignment_of(self.maze).is_declared
        return as_pasted(self.maze) if is_declared else self.outcome.run.program.maze

    @property
    def is_shortest(self) -> bool:
        answer = self.outcome.answer
        return self.passed and (not self.length or bool(answer and answer.verdict.shortest))


@dataclass
class SuiteRun:
    files: dict[str, str]  # none for a command, which cannot be watched
    mazes: dict[str, Maze]  # smallest first
    ways: list[Inputs]  # to give it a maze, the likeliest first
    seconds: float
    gives_up: Callable[[list[Trial]], bool]
    on_trial: Callable[[Trial], None] = lambda trial: None
    inputs: Inputs = field(default_factory=Inputs)  # the way that was chosen
    trials: list[Trial] = field(default_factory=list)
    diagnosed: Counter[Kind] = field(default_factory=Counter)
    texts: dict[Maze, str] = field(default_factory=dict)  # of mazes that a user has written
    needs_a_path: bool = True

    def run(self) -> Running[None]:
        easy = yield from self._choose_inputs()
        for name in self.mazes:
            trial = easy if name == easy.name else (yield from self._try(name, self.inputs))
            self.trials.append(trial)
            self.on_trial(trial)
            if trial.kind in HOPELESS or self.gives_up(self.trials):
                return

    def accepts(self, trial: Trial) -> bool:
        outcome = trial.outcome
        is_that_maze = outcome.maze_used != "none" and outcome.replay.maze == trial.maze
        return trial.passed if self.needs_a_path else outcome.passed and is_that_maze

    def again_with(self, files: dict[str, str], ways: list[Inputs] | None = None) -> "SuiteRun":
        """The same mazes for another version of the program, as far as the first that it fails."""
        again = replace(self, files=files, ways=ways or [self.inputs], trials=[])
        again.diagnosed, again.gives_up = Counter(), lambda trials: not again.accepts(trials[-1])
        return again

    def first_failure(self, *likeliest: str) -> Running[Trial | None]:
        """No cause is looked for."""
        self.diagnosed = Counter(dict.fromkeys(get_args(Kind), MOST_DIAGNOSED))
        for name in dict.fromkeys([*likeliest, *self.mazes]):
            self.trials.append((yield from self._try(name, self.inputs)))
            if not self.accepts(self.trials[-1]):
                return self.trials[-1]
        return None

    def trial(self, name: str, inputs: Inputs, is_watched: bool) -> Running[Trial]:
        maze, program = self.program_on(self.mazes[name], inputs)
        program = program if is_watched else replace(program, watch="nothing")
        return Trial(name, maze, (yield from try_on(maze, program)))

    def program_on(self, maze: Maze, inputs: Inputs) -> tuple[Maze, Program]:
        """And the maze as the program is given it."""
        maze, text = (maze, self.texts[maze]) if maze in self.texts else inputs.written(maze)
        program = program_for(self.files, maze, text, inputs, self.seconds)
        limits = replace(program.limits, seconds=self.seconds * SLACK.get(program.language, 1))
        # One that has needed the end of input need not be run without it each time.
        passed = (trial.outcome.run.program for trial in self.trials if trial.passed)
        has_end = assignment_of(maze).is_declared and any(it.has_end_of_input for it in passed)
        return maze, replace(program, insists=True, limits=limits, has_end_of_input=has_end)

    def _choose_inputs(self) -> Running[Trial]:
        """The first way, unless another gets more out of the program on an easy maze."""
        tried = []
        for inputs in self.ways:
            trial = yield from self._try(list(self.mazes)[:2][-1], inputs)
            self.diagnosed.clear()  # a smaller maze may yet show the cause
            tried.append((trial.passed, trial.outcome.maze_used == "given", inputs, trial))
            if trial.outcome.passed or trial.kind in (*HOPELESS, *TOO_LONG):
                break
        *_, self.inputs, trial = max(tried, key=lambda each: each[:2])
        return trial

    def _try(self, name: str, inputs: Inputs) -> Running[Trial]:
        """Watching is slow. It is left out where what the program shows settles the verdict."""
        quick = yield from self.trial(name, inputs, is_watched=False)
        answer = quick.outcome.answer
        if not self.files or (quick.passed and answer and answer.is_shown):
            return quick
        has_failed = quick.kind != "done" or bool(answer and answer.is_handed_in)
        if has_failed and self.diagnosed[quick.kind] >= MOST_DIAGNOSED:
            return quick
        maze, program = self.program_on(self.mazes[name], inputs)
        if quick.kind == "work":  # only its beginning can be watched, so the rest need not be run
            program = replace(
                program, limits=replace(program.limits, work=program.limits.work // 10)
            )
        trial = Trial(name, maze, (yield from try_on(maze, program)))
        if not trial.passed:
            # A tiny maze may show too little of a search, and then the next names the cause.
            is_explained = trial.outcome.cause or quick.kind != "done"
            self.diagnosed[quick.kind] += MOST_DIAGNOSED if is_explained else 1
        return trial
