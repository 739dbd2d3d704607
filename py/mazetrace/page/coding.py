"""The Your code tab. The code itself runs in another worker; this judges what that observed."""

import json
import shlex
from contextlib import suppress
from dataclasses import replace

from ..assignment.inputs import LARGEST, main_first, program_for, written_like
from ..assignment.suite import suite, suite_summary
from ..diagnosis.cpp_mistakes import CPP_MISTAKES
from ..diagnosis.cpp_mistakes import STARTER as CPP_STARTER
from ..diagnosis.logs import judge_log
from ..diagnosis.outcome import TIME_LIMIT, Outcome, judge_run, until_it_waits
from ..diagnosis.python_mistakes import MISTAKES, STARTER, Mistake
from ..errors import MazeError
from ..maze import Maze
from .shown import Data, Shown, maze_from, show


def start(has_compiler: bool = True) -> Data:
    mistakes = [_offered(each, "python", each.title) for each in MISTAKES]
    if has_compiler:
        mistakes += [_offered(each, "cpp", f"{each.title} (C++)") for each in CPP_MISTAKES]
    starters = {"python": STARTER, "cpp": CPP_STARTER}
    return {"starters": starters, "mistakes": mistakes, "timeLimit": TIME_LIMIT}


def _offered(mistake: Mistake, language: str, title: str) -> Data:
    maze = mistake.maze.replace("/", "\n") + "\n"
    return {"title": title, "language": language, "code": mistake.code, "maze": maze}


def ordered(files: dict[str, str]) -> list[str]:
    return list(main_first(files))


def tests(text: str, choices: Data) -> Data:
    """The suite, written as the maze on the page is, since that is what the program can read."""
    model, mazes = _readable(text, choices), suite()
    written = {name: maze.text() for name, maze in mazes.items()}
    if model:
        adapted = {name: written_like(maze, model, text) for name, maze in mazes.items()}
        if adapted != written and all(
            _readable(adapted[name], {}) == mazes[name] for name in mazes
        ):
            note = "The test mazes were written with the symbols and layout of yours."
            return {"mazes": list(adapted.items()), "notes": [note]}
    return {"mazes": list(written.items()), "notes": []}


def program(
    text: str,
    choices: Data,
    files: Data,
    arguments: str,
    typed: str,
    is_example: bool,
    is_test: bool,
) -> str:
    """What the runner is given. Only what the user pasted is kept byte for byte."""
    maze = _readable(text, choices)
    try:
        words = shlex.split(arguments.replace("\\", "\\\\"))
    except ValueError as error:
        raise MazeError("A quotation mark in Arguments is never closed.") from error
    given = maze.text() if maze and is_example else text
    return json.dumps(program_for(files, given, maze, words, typed, is_test))


def judge(text: str, choices: Data, batches: list[str]) -> Data:
    stream = [seen for batch in batches for seen in json.loads(batch)]
    outcome = judge_run(_readable(text, choices), stream)
    facts: Data = {
        "ending": outcome.ending,
        "errors": [{"line": error.line, "what": error.what} for error in outcome.errors],
        "hasPath": outcome.has_path,
        "isOwn": outcome.is_own_maze,
    }
    if outcome.replay.search:
        facts["begins"] = outcome.replay.search[0].step
    printed = (until_it_waits(stream) or stream)[-1].get("stdout", "")
    prompt = printed.rstrip("\n").rpartition("\n")[2][-200:]
    return _shown(outcome) | facts | {"prompt": prompt}


def replay_log(text: str, choices: Data, log: str) -> Data:
    maze = maze_from(text, choices)
    if max(maze.rows, maze.cols) > LARGEST:
        raise MazeError(f"A log can be replayed on mazes of up to {LARGEST}×{LARGEST} cells.")
    return _shown(judge_log(maze, log))


def passed_all(total: int, shortest: bool) -> str:
    return suite_summary(total, total, shortest)


def _readable(text: str, choices: Data) -> Maze | None:
    """A program may understand a format that we do not, or hold its own maze."""
    with suppress(MazeError):
        maze = maze_from(text, choices)
        return replace(maze, grid=bytes(map(bool, maze.grid)))  # the assignment has no terrain
    return None


def _shown(outcome: Outcome) -> Data:
    replay, finding = outcome.replay, outcome.finding
    columns = {
        name: getattr(replay, name)
        for name in ("lines", "glyphs", "labels", "printed", "variables")
    }
    shown = show("code", Shown(replay.maze, replay.trace, replay.sentence, ())) | columns
    if finding:
        shown["flagged"] = [replay.cell(finding.at)] if finding.at else []
        shown["cycle"] = [replay.cell(at) for at in finding.cycle]
        shown["finding"] = {"kind": finding.kind, "step": finding.step, "line": finding.line}
    facts = {name: getattr(outcome, name) for name in ("passed", "summary", "notes", "shortest")}
    return {**shown, **facts, "memory": "Call stack"}
