import json
import re
from itertools import pairwise

import pytest

import mazetrace
from mazetrace import MazeError
from mazetrace.classroom.answers.predictions import prediction_file
from mazetrace.classroom.course.lessons import read_lesson, rehearse
from mazetrace.classroom.course.settings import LESSONS, read_course
from mazetrace.cli import main
from mazetrace.views.frames import frames
from mazetrace.views.narration import Narrator
from mazetrace.views.questions import comparison, questions
from mazetrace.views.report import report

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
        ('order = "UDRL"\n' + FIRST, r"move it under a \[\[stops"),
        (FIRST + 'title = "Loops"', "Move it above the first heading"),
        (FIRST + "weight = 2", "backtrack has no weight"),
        (FIRST + "read = { start = [1] }", "start must be two whole numbers"),
        (FIRST + "read = { strat = [1, 1] }", "Did you mean start"),
    ],
)
def test_a_mistake_in_a_lesson_is_named(text, cause):
    with pytest.raises(MazeError, match=cause):
        rehearse(read_lesson(text, "a.toml"), "a.toml", text_of)


@pytest.mark.parametrize(
    ("course", "stop", "cause"),
    [
        ('tabs = ["solve"]', 'compare = ["bfs", "dfs"]', "needs the tab “compare”"),
        ("", 'show = ["f"]', "backtrack has no f"),
        ("", 'algorithm = "bfs"\ntree = true', "no tree"),
        ("", 'algorithm = "bfs"\nlanguage = "Ada"', "no listing in ada"),
        ('hide_listings = ["java"]', 'language = "java"', "hides the listings in java"),
        ("", "step = 1\nline = 7", "step 1 has only 6"),
        ("", 'tab = "draw"\npredict = true', "only on the tab “solve”"),
    ],
)
def test_the_build_refuses_a_stop_that_its_site_cannot_show(course, stop, cause, tmp_path, capsys):
    (tmp_path / "course.toml").write_text(f'lessons = ["a.toml"]\n{course}')
    (tmp_path / "a.toml").write_text(f'{FIRST}[[stops]]\ntext = "Go."\n{stop}', encoding="utf-8")
    assert main(["build", str(tmp_path / "site"), "--course", str(tmp_path / "course.toml")]) == 2
    assert re.search(f"a.toml, stop 2: .*{cause}", capsys.readouterr().err)


@pytest.mark.parametrize("tabs", ["solve", "solve compare", "check"])
def test_a_course_is_given_only_those_shipped_lessons_that_it_can_show(tabs):
    course = read_course(f"tabs = {tabs.split()}")
    for file in LESSONS:
        needed = {stop.tab for stop in read_lesson(text_of(file), file).stops}
        assert (file in course.lessons) == (needed <= set(course.tabs))


def test_a_stop_sets_whatever_a_link_can():
    search = 'algorithm = "astar"\nheuristic = "Octile"\nweight = 3\ndiagonal = true\n'
    view = 'read = { finish = [3, 7] }\nlanguage = "C++"\noverlay = "f"\nstep = 2\nline = 2\n'
    race = 'compare = ["bfs", { algorithm = "astar", order = "DULR", weight = 1.5 }]\n'
    more = "".join(f'[[stops]]\ntext = "On."\n{each}' for each in ("", race, "carve = {seed = 4}"))
    lesson = read_lesson(FIRST + search + view + more, "a.toml")
    rehearse(lesson, "a.toml", text_of, read_course(""))
    first, second, raced, carved = (stop.place(stop.maze) for stop in lesson.stops)
    assert second == first | {"overlay": "", "step": 0, "line": 0}
    assert (first["weight"], first["heuristic"], first["language"]) == (3, "octile", "cpp")
    assert (first["choices"], first["diagonal"]) == ({"finish": [3, 7]}, True)
    assert raced["entrants"] == [["bfs", "RLUD", "", "1"], ["astar", "DULR", "", "1.5"]]
    assert (carved["text"], carved["choices"]) == (mazetrace.generate(15, 21, seed=4).text(), {})
    in_links = re.search(
        r"interface Settings {(.*?)}.*?{(.*?)}", text_of("static/js/types.d.ts"), re.S
    )
    assert {*first, "lesson", "stop"} == set(
        re.findall(r"^  (\w+)", "".join(in_links.groups()), re.M)
    )


@pytest.mark.parametrize("file", LESSONS)
def test_each_question_of_a_shipped_lesson_is_answered_by_the_next_stop(file):
    stops = read_lesson(text_of(file), file).stops
    assert "?" not in stops[-1].text
    for stop, following in pairwise(stops):
        if stop.predict:
            assert (following.search, following.step) == (stop.search, stop.step + 1)
        elif stop.step == 0:
            assert (following.compare, following.step) == (stop.compare, None)


def test_the_wall_follower_is_explained_by_the_rule_that_it_used():
    solution = mazetrace.solve(drawn("F..../...../..S../...../....."), "wall-follower")
    rules = [question.rule for question in questions(solution)]
    assert (
        rules[0] == rules[1] == "No wall is at its right hand yet, so it goes straight on: right."
    )
    assert "turns left" in rules[2] and rules[3].startswith("Keep the right hand")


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
    assert (bo["score"], bo["notes"][0]) == (1, "It states a score of 9, but its answers earn 1.")
    assert "damaged" in cy["summary"]


@pytest.mark.parametrize("retry", ["prediction (1).txt", "prediction-1.txt"])
def test_a_student_with_both_files_gets_both_results_and_a_retry_counts(retry, tmp_path, capsys):
    solution = mazetrace.solve(LECTURE)
    right = [question.answer for question in questions(solution)]
    (tmp_path / "ann").mkdir()
    (tmp_path / "ann/prediction.txt").write_text(prediction_file(solution, "Ann", right[:1]))
    (tmp_path / "ann" / retry).write_text(prediction_file(solution, "Ann", right))
    (tmp_path / "ann/solvedMaze.txt").write_text(report(solution, "Ann"))
    (tmp_path / "bo").mkdir()
    (tmp_path / "bo/solvedMaze.txt").write_text(report(solution, "Bo"))
    main(["check", str(ROOT / "static/mazes/lecture.txt"), str(tmp_path), "--json"])
    ann, _ = json.loads(capsys.readouterr().out)
    assert (ann["verdict"], ann["length"], ann["score"], ann["out_of"]) == ("correct", 18, 5, 5)
    assert ann["notes"][0] == "Predicted 5 of 5." and "Earlier: 1 of 5" in ann["notes"][1]


@pytest.mark.parametrize("days", [(3, 4), (4, 3)])
def test_both_files_count_when_they_came_on_separate_days(days, tmp_path, capsys):
    solution = mazetrace.solve(LECTURE)
    files = {
        "prediction.txt": prediction_file(solution, "", []),
        "solvedMaze.txt": report(solution),
    }
    for day, (name, text) in zip(days, files.items(), strict=True):
        (tmp_path / f"Maze_ann_attempt_2026-03-0{day}-10-00-00_{name}").write_text(text)
    main(["check", str(ROOT / "static/mazes/lecture.txt"), str(tmp_path), "--json"])
    [ann] = json.loads(capsys.readouterr().out)
    assert (ann["verdict"], ann["score"], ann["passed_over"]) == ("correct", 0, [])
