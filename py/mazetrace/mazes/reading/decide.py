"""This module is the one place that decides between readings, or asks."""

from dataclasses import replace

from mazetrace.mazes.errors import MazeError, Option
from mazetrace.mazes.maze import Maze
from mazetrace.mazes.solvers import search

from .assemble import Correctable, assemble
from .certainty import doubts
from .draft import Draft, Misfit
from .ends import coordinates_of


class Ambiguous(Correctable):
    """This error asks the user to choose among ways to parse a text that give different answers."""


def decide(readings: list[Draft | MazeError]) -> Maze:
    """Returns the maze of the likeliest parse of a text, or raises Ambiguous to ask the user.

    It asks if the parses differ in their shortest route's length, or in where coordinates put the
    start and finish. `readings` has each parse or its error, the likeliest first. If the first is
    an error it is raised, but a Misfit is passed over while there is anything else.
    """
    standing = [each for each in readings if not isinstance(each, Misfit)] or readings
    if isinstance(standing[0], MazeError):
        raise standing[0]
    drafts = [each for each in standing if isinstance(each, Draft)]
    first = _with_doubts(drafts[0], drafts[1:])
    if len(drafts) == 1:
        return first
    answers: dict[tuple[int, str] | None, Draft] = {}
    for draft in drafts:
        if draft.last_resort and answers.keys() != {None}:
            continue
        answers.setdefault(_answer_of(draft), draft)
    if len(answers) > 1:
        raise _question(list(answers.values()), drafts)
    return first


def _answer_of(draft: Draft) -> tuple[int, str] | None:
    """Solves one candidate parse of the text, and returns what to compare it with others by.

    That is its fewest moves, and as text any start and finish that coordinates gave, or else "". If
    the maze has no route, it returns None.
    """
    moves, coordinates = search(assemble(draft), "bfs").moves, coordinates_of(draft)
    return None if moves is None else (moves, str(coordinates.choices if coordinates else ""))


def _with_doubts(draft: Draft, rivals: list[Draft]) -> Maze:
    """Builds the maze of the chosen parse, `draft`, with a notice for each thing that it guessed.

    `rivals` are the other parses of the text, from which come options for reading it otherwise.
    """
    maze, found = assemble(draft), doubts(draft, rivals)
    notices = tuple(doubt.sentence for doubt in found)
    others = tuple(option for doubt in found for option in doubt.options)
    return replace(maze, reading=maze.reading._replace(notices=notices, others=others))


def _question(rivals: list[Draft], drafts: list[Draft]) -> Ambiguous:
    """Returns the error that asks the user which parse of the text is meant.

    `rivals` has one parse for each different answer, and each becomes an option. `drafts` has all
    the parses. A guess on which all of those agree is left out of the options.
    """
    agreed = [guess for guess in drafts[0].guesses if all(guess in d.guesses for d in drafts)]
    options = []
    for rival in rivals:
        answers = [guess.answer for guess in rival.guesses if guess not in agreed]
        choices = {name: value for answer in answers for name, value in answer.choices.items()}
        options.append(Option(". ".join(answer.label for answer in answers), choices))
    doubt = next(guess for guess in rivals[0].guesses if guess not in rivals[1].guesses)
    question = Ambiguous(f"{doubt.question} The answer depends on it.", *doubt.place, options)
    question.preview = assemble(rivals[0])
    return question
