from mazetrace.course.class_set import class_set
from mazetrace.course.key import Key
from mazetrace.course.roster import read_roster
from mazetrace.course.settings import read_course

from shared_files import ROOT


def released(name):
    return (ROOT / "tests/released" / name).read_bytes().decode()


def test_the_same_roster_and_secret_give_the_same_class_set():
    students, _ = read_roster(released("roster.csv"))
    again = class_set(students, "a released secret")["key.csv"]
    assert again.splitlines() == released("key.csv").splitlines()


def test_the_key_opens():
    assert [*Key(released("key.csv")).mazes] == ["Ng, Zoë", "Li Wei", "Li Wei (lw2@example.edu)"]


def test_the_course_opens():
    course = read_course(released("course.toml"))
    assert (course.algorithm, course.order, course.downloads) == ("bfs", "UDRL", ("png",))
    assert course.mazes[0] == ("Week 1", "static/mazes/terrain.txt", True)
