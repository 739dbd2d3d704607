"""Makes Ctrl-C, SIGTERM and SIGHUP stop a command once, and never while it saves its work."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress

NAMES = "SIGINT", "SIGTERM", "SIGHUP"
LEFT_TO_THE_SYSTEM = signal.SIG_DFL, signal.default_int_handler  # nohup has one ignored


class Signals:
    """The first signal raises KeyboardInterrupt, with its number. Any later one is ignored."""

    def __init__(self) -> None:
        self.first: int | None = None
        self.is_held = False

    @contextmanager
    def caught(self) -> Iterator[None]:
        self.first, self.is_held = None, False
        numbers = [getattr(signal, name) for name in NAMES if hasattr(signal, name)]
        before = {}
        with suppress(ValueError):  # only the main thread may
            for number in numbers:
                if signal.getsignal(number) in LEFT_TO_THE_SYSTEM:
                    before[number] = signal.signal(number, self._receive)
        try:
            yield
        finally:
            for number, handler in before.items():
                # After a signal the command is ending, and has yet to remove its folders.
                signal.signal(number, signal.SIG_IGN if self.first else handler)

    def hold(self) -> None:
        """From now on a signal is only noted, in `first`."""
        self.is_held = True

    def raise_if_any(self) -> None:
        """Raises KeyboardInterrupt if a signal has come, and stops holding them if none has."""
        self.is_held = False
        if self.first:
            raise KeyboardInterrupt(self.first)

    def _receive(self, number: int, frame: object) -> None:
        if self.first:
            return
        self.first = number
        if not self.is_held:
            raise KeyboardInterrupt(number)


signals = Signals()
