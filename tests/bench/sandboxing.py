"""A class of Python programs in the sandbox, against the last release that ran them without one."""

import json
import os
import subprocess
import sys
from contextlib import suppress
from time import perf_counter, sleep

import psutil

from measuring import report
from released import COMMIT, unpack
from student_programs import PROGRAMS

STUDENTS, JOBS = 100, 2
SAMPLES = (
    "python/class_method",
    "python/typed_name",
    "python/with_doctest",
    "python/other_file_name",
    "faulty/ignored_result",
)


def memory_of(process):
    """Returns the MB that the process and its children hold."""
    total = 0
    with suppress(psutil.Error):
        for each in process, *process.children(recursive=True):
            with suppress(psutil.Error):
                total += each.memory_info().rss
    return total / 1e6


def graded(folder, environment):
    """Returns the seconds that it took, the most memory that it held, and the scores."""
    command = [sys.executable, "-m", "mazetrace", "grade", "python", "--seed", "a", "--json"]
    command += ["--jobs", str(JOBS)]
    began, peak = perf_counter(), 0
    with (folder / "rows.json").open("w") as rows:
        options = {"cwd": folder, "env": environment, "stderr": subprocess.DEVNULL}
        grading = psutil.Popen(command, stdout=rows, **options)
        while grading.poll() is None:
            peak = max(peak, memory_of(grading))
            sleep(0.2)
    scores = [row["score"] for row in json.loads((folder / "rows.json").read_text())]
    return perf_counter() - began, peak, scores


def run(browser, url, folder):
    (folder / "python").mkdir()
    for number in range(STUDENTS):
        code = (PROGRAMS / f"{SAMPLES[number % len(SAMPLES)]}.py").read_text()
        (folder / "python" / f"student{number:03}.py").write_text(f"{code}# {number}\n")
    earlier = os.environ | {"PYTHONPATH": str(unpack(COMMIT, folder) / "py")}
    theirs, _, their_scores = graded(folder, earlier)
    ours, peak, scores = graded(folder, os.environ)
    assert scores == their_scores and len(scores) == STUDENTS
    detail = f"{ours:.0f} / {theirs:.0f} s"
    report(f"Grading {STUDENTS} in Python, sandboxed", ours / theirs, "×", 1.25, detail=detail)
    report("Its peak memory for each job", peak / JOBS, "MB", 1000)
