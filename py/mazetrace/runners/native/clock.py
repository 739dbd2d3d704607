"""Measures a program's time in a way that does not depend on how busy the computer is."""

from collections.abc import Iterable
from contextlib import suppress
from time import monotonic

import psutil

IDLE_SHARE = 0.01  # of a processor. A program that uses less is waiting, and not working
SHORTEST_WAIT = 5  # seconds


class ProcessorClock:
    """This is a time limit that counts only the time for which a processor ran the program."""

    def __init__(self, seconds: float, processes: Iterable[psutil.Process] = ()) -> None:
        """Starts a limit of `seconds`. What `processes` have used before now is not counted."""
        self.seconds, self.began = seconds, monotonic()
        self.used_by: dict[int, float] = {}
        self.used_before = self._seconds_used(processes)
        self.checked_at, self.used_when_checked = self.began, self.used_before

    def has_run_out(self, processes: Iterable[psutil.Process]) -> bool:
        """Says whether the processes have used up their processor time, or have sat idle.

        Idle means using under 1% of a processor for as long as the limit, and for at least
        SHORTEST_WAIT seconds.
        """
        used, now = self._seconds_used(processes), monotonic()
        # A runtime's helper threads can use more seconds than have passed.
        if min(used - self.used_before, now - self.began) >= self.seconds:
            return True
        waited = now - self.checked_at
        if waited < max(self.seconds, SHORTEST_WAIT):
            return False
        is_idle = used - self.used_when_checked < IDLE_SHARE * waited
        self.checked_at, self.used_when_checked = now, used
        return is_idle

    def _seconds_used(self, processes: Iterable[psutil.Process]) -> float:
        """Returns the processor seconds used by these processes, and by all that it saw before."""
        for process in processes:
            with suppress(psutil.Error):  # one that has ended keeps its last figure
                times = process.cpu_times()
                self.used_by[process.pid] = times.user + times.system
        return sum(self.used_by.values())
