"""The programs of static/programs, and the classic mistakes that are made from them."""

from typing import NamedTuple

from mazetrace.tutor import mistakes

from shared_files import ROOT

FILES = {path.name: path.read_text() for path in (ROOT / "static/programs").iterdir()}
PLAIN, CPP_PLAIN = FILES["plain.py"], FILES["plain.cpp"]


class Made(NamedTuple):
    title: str
    kind: str
    code: str
    maze: str


def made_in(language):
    versions = [(mistake, getattr(mistake, language)) for mistake in mistakes.MISTAKES]
    return [Made(it.title, it.cause, own.code(FILES), it.maze) for it, own in versions if own]


MISTAKES, CPP_MISTAKES = made_in("python"), made_in("cpp")


def changed(code, *changes):
    for right, wrong in changes:
        assert right in code
        code = code.replace(right, wrong)
    return code
