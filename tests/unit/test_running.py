"""How a program's process ends, on any system."""

import os
import sys

import psutil
import pytest

from mazetrace.runners.contract import Limits
from mazetrace.runners.native.process import cause_of, run_limited

LEAVES_A_CHILD = """
import subprocess, sys, time
command = [sys.executable, "-c", "import time; time.sleep(60)"]
print(subprocess.Popen(command, start_new_session=True).pid, flush=True)
time.sleep({})
"""


@pytest.mark.parametrize(
    ("status", "expected"),
    [
        (0xC00000FD, (True, "a stack overflow (0xC00000FD)")),
        (0xC0000005, (True, "an access violation (0xC0000005)")),
        (0xC0000135, (True, "a crash (0xC0000135)")),
        (0xFFFFFFFF, (False, "exit status 4294967295")),
        (1, (False, "exit status 1")),
    ],
)
def test_windows_crash_codes_are_crashes(status, expected):
    assert cause_of(status) == expected


def test_a_real_crash_is_one(tmp_path):
    code = "import ctypes; ctypes.windll.kernel32.ExitProcess(0xC00000FD)"
    code = code if os.name == "nt" else "import os; os.abort()"
    assert run_limited([sys.executable, "-c", code], tmp_path, Limits(30)).kind == "error"


@pytest.mark.parametrize(("stays", "kind"), [(0.5, "done"), (60, "timeout")])
def test_a_child_that_leaves_its_group_is_still_killed(stays, kind, tmp_path):
    ended = run_limited([sys.executable, "-c", LEAVES_A_CHILD.format(stays)], tmp_path, Limits(2))
    assert ended.kind == kind
    children = [each for each in psutil.process_iter() if each.pid == int(ended.printed)]
    _, alive = psutil.wait_procs(children, timeout=2)
    assert all(each.status() == psutil.STATUS_ZOMBIE for each in alive)
