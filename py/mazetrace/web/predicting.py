"""This module serves Predict, which asks where the search will go next."""

from itertools import islice

from mazetrace.classroom.answers.predictions import prediction_file
from mazetrace.views.questions import MOST_QUESTIONS, comparison, questions

from .shown import Data
from .solving import solved


def quiz(first_step: int = 0) -> list[Data]:
    """Lists questions, as dicts, on which cell the latest search goes to next.

    They begin at `first_step`, and there are at most MOST_QUESTIONS.
    """
    later = (question for question in questions(solved()) if question.step >= first_step)
    return [question._asdict() for question in islice(later, MOST_QUESTIONS)]


def figures(step: int, cells: list[int]) -> str:
    """Returns a sentence with the cost g, estimate h and priority f of those cells at a step.

    `cells` are indexes into the grid of the latest search. It returns "" if that search has no
    priority queue.
    """
    return comparison(solved(), step, cells)


def result(name: str, cells: list[int]) -> str:
    """Returns the text of prediction.txt, with a student's name, predictions and score.

    `cells` are the grid indexes that they chose for the questions about the latest search.
    """
    return prediction_file(solved(), name, cells)
