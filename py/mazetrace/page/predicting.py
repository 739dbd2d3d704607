"""Predict."""

from itertools import islice

from ..views.questions import questions
from .shown import Data
from .solving import solved

MOST_QUESTIONS = 200


def quiz() -> list[Data]:
    return [question._asdict() for question in islice(questions(solved()), MOST_QUESTIONS)]
