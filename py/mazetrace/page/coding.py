"""The Your code tab. The code itself runs in another worker; this judges what that observed."""

import json
from dataclasses import replace

from ..errors import MazeError
from ..lab.logs import judge_log
from ..lab.mistakes import MISTAKES, STARTER
from ..lab.outcome import TIME_LIMIT, Outcome, judge_run
from ..marking.suite import suite, suite_summary
from ..maze import Maze
from .shown import Data, Shown, maze_from, show

LARGEST = 100


def start() -> Data:
    mistakes = [
        {"title": each.title, "code": each.code, "maze": each.maze.replace("/", "\n") + "\n"}
        for each in MISTAKES
    ]
    tests = [{"name": name, "text": maze.text()} for name, maze in suite().items()]
    return {"starter": STARTER, "mistakes": mistakes, "suite": tests, "timeLimit": TIME_LIMIT}


def as_handout(text: str, choices: Data) -> str:
    """The maze as the student's code will get it."""
    return _small(text, choices).text()


def judge(text: str, choices: Data, batches: list[str]) -> Data:
    stream = [seen for batch in batches for seen in json.loads(batch)]
    return _shown(judge_run(_small(text, choices), stream))


def replay_log(text: str, choices: Data, log: str) -> Data:
    return _shown(judge_log(_small(text, choices), log))


def passed_all(total: int, shortest: bool) -> str:
    return suite_summary(total, total, shortest)


def _small(text: str, choices: Data) -> Maze:
    maze = maze_from(text, choices)
    if max(maze.rows, maze.cols) > LARGEST:
        raise MazeError(f"Your code can be watched on mazes of up to {LARGEST}×{LARGEST} cells.")
    return replace(maze, grid=bytes(map(bool, maze.grid)))  # the assignment has no terrain


def _shown(outcome: Outcome) -> Data:
    replay, finding = outcome.replay, outcome.finding
    columns = {name: getattr(replay, name) for name in ("lines", "glyphs", "labels", "printed")}
    shown = show("code", Shown(replay.maze, replay.trace, replay.sentence, ())) | columns
    if finding:
        shown["flagged"] = [replay.cell(finding.at)] if finding.at else []
        shown["cycle"] = [replay.cell(at) for at in finding.cycle]
        shown["finding"] = {"kind": finding.kind, "step": finding.step, "line": finding.line}
    facts = {name: getattr(outcome, name) for name in ("passed", "summary", "notes", "shortest")}
    return {**shown, **facts, "memory": "Call stack"}
