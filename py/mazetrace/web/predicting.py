"""Predict."""

from itertools import islice

from mazetrace.classroom.answers.predictions import prediction_file
from mazetrace.views.questions import MOST_QUESTIONS, comparison, questions

from .shown import Data
from .solving import solved


def quiz(first_step: int = 0) -> list[Data]:
    later = (question for question in questions(solved()) if question.step >= first_step)
    return [question._asdict() for question in islice(later, MOST_QUESTIONS)]


def figures(step: int, cells: list[int]) -> str:
    return comparison(solved(), step, cells)


def result(name: str, cells: list[int]) -> str:
    return prediction_file(solved(), name, cells)
