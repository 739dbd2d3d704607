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
    """This is a Node.js process that runs programs, one at a time, within limits.

    It is sent a Program as a line of JSON. It replies with an empty line as that begins, and then
    with messages.
    """

    def __init__(self, command: list[str], memory: int) -> None:
        """Starts the process. `memory` is how many bytes the whole of it may use."""
        # Windows cannot start a process without this one variable.
        environment = {name: os.environ[name] for name in ["SYSTEMROOT"] if name in os.environ}
        self.process = Popen(
            command, stdin=PIPE, stdout=PIPE, env=environment, start_new_session=True
        )
        self.watched, self.memory = psutil.Process(self.process.pid), memory
        self.clock = ProcessorClock(PREPARING_SECONDS)
        self.limit_met: Ending | None = None  # why the process was killed, if it was

    @property
    def is_alive(self) -> bool:
        """Says whether the process is still running, and has not been told to die."""
        return not self.limit_met and self.process.poll() is None

    def run(self, program: Program) -> Run:
        """Has the process run a program, and kills the process if it runs out of time or memory.

        It returns what was observed and how the run ended, which is "unbuilt" if the process died
        before the program began.
        """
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
        """Sends the program to Node, and returns whether it began, and the JSON lines in reply.

        It reads as far as the line that says how the run ended. It kills the process if the replies
        break off, or pass MOST_SENT bytes.
        """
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
                self._kill_for(Ending("fatal" if room else "flood"))
                return has_begun, messages
            if line != b"\n":
                messages.append(line.decode(errors="replace"))
            elif not has_begun:
                has_begun = True
                self.clock = ProcessorClock(program.limits.seconds, [self.watched])
            if line.startswith(b"{"):
                return has_begun, messages

    def _watch(self, is_over: Event) -> None:
        """Kills the process if it runs out of time or memory before the run is over."""
        while not is_over.wait(LOOK_EVERY):
            if self.clock.has_run_out([self.watched]):
                self._kill_for(Ending("timeout"))
            elif memory_of(self.watched) > self.memory:
                self._kill_for(Ending("memory"))

    def _kill_for(self, why: Ending) -> None:
        """Kills the process, and keeps `why` as the reason unless there is an earlier one."""
        self.limit_met = self.limit_met or why
        self.process.kill()

    def kill(self) -> None:
        """Kills the Node.js process, so that any run in progress ends as "stopped"."""
        self._kill_for(Ending("stopped"))

    def close(self) -> None:
        """Kills the process, closes its pipes, and waits for it to end."""
        with suppress(BrokenPipeError), self.process:
            self.kill()
