"""The public functions, against those of the last release, each in a Python of its own."""

import os
import subprocess
import sys
from functools import partial

from measuring import compare
from released import COMMIT, unpack
from shared_files import ROOT

TIMING = """
import time, mazetrace
texts = [mazetrace.generate(49, 49, loops=5, seed=seed).text() for seed in range(40)]
def solved(text):
    rows = [list(row) for row in text.splitlines()]
    for row, col in mazetrace.solve(text).path[1:-1]:
        rows[row][col] = "X"
    return "Name: Jo Park\\n" + "".join("".join(row) + "\\n" for row in rows)
cases = [(text, mazetrace.read(text), solved(text)) for text in texts]
began = time.process_time()
for text, maze, answer in cases:
    assert %s
print(1000 * (time.process_time() - began))
"""
WORK = {
    "Reading and solving": "mazetrace.solve(text).solved",
    "Judging an answer": "mazetrace.check(maze, answer).correct",
    "Judging one after 50 frames": "mazetrace.check(maze, text * 50 + answer).correct",
}


def milliseconds(checkout, work):
    environment = os.environ | {"PYTHONPATH": str(checkout / "py")}
    return float(subprocess.check_output([sys.executable, "-c", TIMING % work], env=environment))


def run(browser, url, folder):
    released = unpack(COMMIT, folder)
    for name, work in WORK.items():
        ours, theirs = (partial(milliseconds, each, work) for each in (ROOT, released))
        compare(f"{name}, 40 of 49×49", 1, ours, theirs)
