import json

import pytest

import mazetrace
from mazetrace import MazeError
from mazetrace.checking.predictions import prediction_file
from mazetrace.cli import main
from mazetrace.course.lessons import read_lesson, rehearse
from mazetrace.course.settings import LESSONS, read_course
from mazetrace.views.frames import frames
from mazetrace.views.narration import Narrator
from mazetrace.views.questions import comparison, questions

from oracles import LECTURE, drawn, lecture_pictures
from shared_files import ROOT

FIRST = '[[stops]]\ntext = "Look."\nmaze = "static/mazes/lecture.txt"\n'


def text_of(file):
    return (ROOT / file).read_text(encoding="utf-8")


def shipped(name):
    return read_lesson(text_of(f"static/lessons/{name}.toml"), name).stops


@pytest.mark.parametrize("file", LESSONS)
def test_shipped_lessons_run(file):
    lesson = read_lesson(text_of(file), file)
    rehearse(lesson, file, text_of)
    assert lesson.title == LESSONS[file]


def test_the_lecture_stops_at_the_handouts_nine_pictures():
    pictures = list(lecture_pictures())
    solution = mazetrace.solve(LECTURE)
    ours = list(frames(solution.maze, solution.trace))
    steps = sorted({stop.step for stop in shipped("lecture") if stop.step})
    assert [ours[step - 1] for step in steps] == pictures


@pytest.mark.parametrize(
    ("number", "said"),
    [
        (1, "At (1, 3)"),
        (2, "At (3, 5): right is a wall, so go left"),
        (3, "At (1, 3)"),
        (4, "two laps"),
        (5, "dead end"),
    ],
)
def test_the_lesson_on_loops_shows_what_it_says(number, said):
    stop = shipped("loops")[number]
    solution = mazetrace.solve(stop.maze, stop.algorithm)
    assert said in Narrator(solution).sentence(stop.step or len(solution.trace))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("title = Loops", "a.toml: .*line 1"),
        ('title = "Loops"', "at least one"),
        ('[[stops]]\ntext = "Look."', "stop 1: .*needs a maze"),
        (FIRST + '[[stops]]\ntxet = "Go."', "stop 2: .*Did you mean text"),
        (FIRST + 'algorithm = "bsf"', "no algorithm “bsf”"),
        (FIRST + "step = 45", "only 44 steps"),
        (FIRST + 'step = "end"', "whole number"),
        (FIRST + "step = 40\npredict = true", "none from step 40"),
        (FIRST + 'show = ["stack"]', "cannot hold “stack”"),
        (FIRST + 'compare = ["bfs"]', "two to four"),
        (FIRST.replace("static", ".."), "inside the site"),
    ],
)
def test_a_mistake_in_a_lesson_is_named(text, cause):
    with pytest.raises(MazeError, match=cause):
        rehearse(read_lesson(text, "a.toml"), "a.toml", text_of)


def test_a_course_picks_its_language_and_hides_listings():
    course = read_course('language = "C++"\nhide_listings = ["backtrack", "Ada"]\nlessons = []')
    assert (course.language, course.hide_listings, course.lessons) == (
        "cpp",
        ("ada", "backtrack"),
        (),
    )
    assert "engine" in read_course("hide_listings = true").hide_listings


def test_a_miss_is_explained_with_both_cells_figures():
    solution = mazetrace.solve(drawn("     / S  F"), "astar")
    question = next(questions(solution))
    assert comparison(solution, question.step, [solution.maze.cell(0, 1), question.answer]) == (
        "(0, 1) has g = 1, h = 4, f = 5; (1, 2) has g = 1, h = 2, f = 3."
    )


def test_predictions_are_scored_again_in_bulk(tmp_path, capsys):
    solution = mazetrace.solve(LECTURE)
    right = [question.answer for question in questions(solution)]
    honest = prediction_file(solution, "Ann", right)
    boastful = prediction_file(solution, "Bo", right[:1]).replace('"score": 1', '"score": 9')
    files = {"prediction.txt": honest, "prediction (1).txt": boastful, "cy.txt": honest[:150]}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    main(["check", str(ROOT / "static/mazes/lecture.txt"), str(tmp_path), "--json"])
    cy, bo, ann = json.loads(capsys.readouterr().out)
    assert (ann["student"], ann["score"], ann["out_of"]) == ("Ann", len(right), len(right))
    assert (bo["score"], bo["notes"][-1]) == (1, "It states a score of 9, but its answers earn 1.")
    assert "damaged" in cy["summary"]
