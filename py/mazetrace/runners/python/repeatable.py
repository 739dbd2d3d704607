"""Stand-ins for the clock, chance and threads, so that a program does the same in every run."""

import datetime
import os
import random
import sys
import threading
import time
from typing import Any

from mazetrace.runners.contract import Doubt

from .observer import Observer

Replacement = tuple[object, str, object]
FIRST_MOMENT, GLANCE = 1_800_000_000, 0.01  # seconds


def clock() -> list[Replacement]:
    """Time passes only when the program sleeps, or looks at the clock."""
    seconds: float = FIRST_MOMENT

    def sleep(wanted: float) -> None:
        nonlocal seconds
        seconds += wanted

    def look() -> float:
        sleep(GLANCE)
        return seconds

    class Moment(datetime.datetime):
        @classmethod
        def now(cls, tz: Any = None) -> Any:
            return cls.fromtimestamp(look(), tz)

    names = "time", "monotonic", "perf_counter", "process_time"
    return [
        (time, "sleep", sleep),
        *((time, name, look) for name in names),
        *((time, f"{name}_ns", lambda: int(look() * 1e9)) for name in names),
        (datetime, "datetime", Moment),
    ]


def chance() -> list[Replacement]:
    """Whatever would ask the system for a seed gets the next number of one fixed sequence."""
    seeds, seed, shared = random.Random(0), random.Random.seed, vars(random)["_inst"]

    def seeded(generator: random.Random, a: Any = None, version: int = 2) -> None:
        seed(generator, seeds.getrandbits(32) if a is None else a, version)

    seeded(shared)
    if numpy := sys.modules.get("numpy.random"):
        numpy.seed(0)
    return [
        (random.Random, "seed", seeded),
        (random, "seed", lambda *given, **named: seeded(shared, *given, **named)),
        (random, "_urandom", seeds.randbytes),
        (os, "urandom", seeds.randbytes),
    ]


def threads(observer: Observer) -> list[Replacement]:
    """The browser has none. Each runs whole as it starts, and a daemon only if it is joined."""
    start, join = threading.Thread.start, threading.Thread.join
    waiting: dict[threading.Thread, bool] = {}

    def start_now(thread: threading.Thread) -> None:
        observer.note(Doubt("thread"))
        if sys._getframe(1).f_code.co_filename not in observer.files:
            start(thread)  # a library's, such as a pool's, which waits for work
            return
        waiting[thread] = True
        if not thread.daemon:
            finish(thread)

    def finish(thread: threading.Thread, timeout: float | None = None) -> None:
        if thread not in waiting:
            join(thread, timeout)
        elif waiting[thread]:
            waiting[thread] = False
            thread.run()

    return [
        (threading.Thread, "start", start_now),
        (threading.Thread, "join", finish),
        (threading, "stack_size", lambda size=0: 0),
    ]
