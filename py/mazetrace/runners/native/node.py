"""Talks to one of the page's own runners, which runs under Node.js in a process of its own."""

import os
from contextlib import suppress
from subprocess import PIPE, Popen
from threading import Event, Thread

import psutil

from mazetrace.runners.contract import Ending, Program, Run, encoded, read_run

from .clock import ProcessorClock
from .process import memory_of

PREPARING_SECONDS = 120  # to start, and to compile
MOST_SENT = 400 * 10**6  # bytes of messages about one run
LOOK_EVERY = 0.05  # seconds
NOT_PREPARED = Ending("unbuilt", "it ran out of time or memory")


class NodeService:
    """It is sent a Program on a line. It sends an empty line as that begins, and then messages."""

    def __init__(self, command: list[str], memory: int) -> None:
        """`memory` is how many bytes the whole process may use."""
        # Windows cannot start a process without this one variable.
        environment = {name: os.environ[name] for name in ["SYSTEMROOT"] if name in os.environ}
        self.process = Popen(
            command, stdin=PIPE, stdout=PIPE, env=environment, start_new_session=True
        )
        self.watched, self.memory = psutil.Process(self.process.pid), memory
        self.clock = ProcessorClock(PREPARING_SECONDS)
        self.limit_met: Ending | None = None

    @property
    def is_alive(self) -> bool:
        return not self.limit_met and self.process.poll() is None

    def run(self, program: Program) -> Run:
        self.clock = ProcessorClock(PREPARING_SECONDS, [self.watched])
        is_over = Event()
        watchdog = Thread(target=self._watch, args=[is_over], daemon=True)
        watchdog.start()
        try:
            has_begun, messages = self._exchange(program)
        finally:
            is_over.set()
            watchdog.join()
        return read_run(program, messages, self.limit_met if has_begun else NOT_PREPARED)

    def _exchange(self, program: Program) -> tuple[bool, list[str]]:
        """Sends the program. Returns whether it began, and the messages that came back."""
        requests, replies = self.process.stdin, self.process.stdout
        assert requests and replies
        with suppress(BrokenPipeError):  # then there are no replies either
            requests.write(encoded(program).encode() + b"\n")
            requests.flush()
        has_begun, messages, room = False, list[str](), MOST_SENT
        while True:
            line = replies.readline(room)
            room -= len(line)
            if not line.endswith(b"\n"):
                self._end(Ending("fatal" if room else "flood"))
                return has_begun, messages
            if line != b"\n":
                messages.append(line.decode(errors="replace"))
            elif not has_begun:
                has_begun = True
                self.clock = ProcessorClock(program.limits.seconds, [self.watched])
            if line.startswith(b"{"):
                return has_begun, messages

    def _watch(self, is_over: Event) -> None:
        while not is_over.wait(LOOK_EVERY):
            if self.clock.has_run_out([self.watched]):
                self._end(Ending("timeout"))
            elif memory_of(self.watched) > self.memory:
                self._end(Ending("memory"))

    def _end(self, why: Ending) -> None:
        self.limit_met = self.limit_met or why
        self.process.kill()

    def kill(self) -> None:
        """Ends the process. Another thread may be waiting for a run."""
        self._end(Ending("stopped"))

    def close(self) -> None:
        with suppress(BrokenPipeError), self.process:
            self.kill()
