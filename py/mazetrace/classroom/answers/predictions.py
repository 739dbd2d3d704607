"""This module writes the result of Predict as a file to hand in, and scores such a file again."""

import json
from itertools import islice

from mazetrace.assignment.judge.verdict import Verdict, unreadable
from mazetrace.mazes.errors import MazeError
from mazetrace.mazes.maze import Maze
from mazetrace.mazes.reading import read
from mazetrace.mazes.solvers import search
from mazetrace.mazes.solvers.solution import Solution
from mazetrace.views.questions import MOST_QUESTIONS, questions

SIGNATURE, FORMAT = "mazetrace prediction", 1
LARGEST = 1_000_000  # characters
OPTIONS = "algorithm", "order", "diagonal", "heuristic", "weight"


def is_prediction(text: str) -> bool:
    """Says whether a text is a saved result of the Predict quiz, by the signature near its top."""
    return f'"{SIGNATURE}"' in text[:200]


def prediction_file(solution: Solution, name: str, cells: list[int]) -> str:
    """Returns the JSON of prediction.txt, which records a student's go at the Predict quiz.

    `solution` is the search that was predicted, and `name` the student's. `cells` has their answer
    to each question, as an index into the maze's grid.
    """
    answers = [list(solution.maze.position(cell)) for cell in cells]
    score, out_of = _score(solution, answers)
    facts = {SIGNATURE: FORMAT, "name": name, "score": score, "out_of": out_of}
    facts |= {option: getattr(solution, option) for option in OPTIONS}
    lines = [f" {json.dumps(key)}: {json.dumps(facts[key], ensure_ascii=False)}," for key in facts]
    rows = json.dumps(solution.maze.text().splitlines(), indent=2)
    lines += [f' "answers": {json.dumps(answers)},', f' "maze": {rows}']
    return "\n".join(["{", *lines, "}\n"])


def rescore(text: str, expected: Maze | None) -> Verdict:
    """Scores a saved result of the Predict quiz afresh, as the score in it is never trusted.

    `expected` is the maze that was set, if one was, and another maze only earns a note. A damaged
    file gets the verdict "unreadable".
    """
    try:
        facts = json.loads(text.lstrip("\ufeff")[:LARGEST])
        if facts[SIGNATURE] != FORMAT:
            return unreadable("This prediction is from a newer mazetrace.")
        maze = read("\n".join(facts["maze"]), weights=True, plain=True, wall="#", edges="floor")
        solution = search(maze, **{option: facts[option] for option in OPTIONS})
        answers, stated, name = list(facts["answers"]), facts["score"], str(facts["name"])
    except MazeError as error:
        return unreadable(f"This prediction cannot be scored. {error}")
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        return unreadable("This prediction is damaged, or too long. Download it again.")
    score, out_of = _score(solution, answers)
    notes = []  # the gravest first, as a table shows only the beginning
    if expected and expected.text() != maze.text():
        notes.append("It is not on the maze that was set.")
    if stated != score:
        notes.append(f"It states a score of {stated}, but its answers earn {score}.")
    if len(answers) < out_of:
        notes.append(f"Only {len(answers)} of the {out_of} choices were answered.")
    notes.append(f"It is of {solution.algorithm}, in the order {solution.order}.")
    return Verdict("scored", notes=notes, student=name, maze=maze, score=score, out_of=out_of)


def _score(solution: Solution, answers: list[list[int]]) -> tuple[int, int]:
    """Returns how many of the answers are right, and how many questions there were.

    Each answer is the [row, column] that the student expected the search to choose next.
    """
    asked = list(islice(questions(solution), MOST_QUESTIONS))
    right = [list(solution.maze.position(question.answer)) for question in asked]
    return sum(a == b for a, b in zip(answers, right, strict=False)), len(asked)
