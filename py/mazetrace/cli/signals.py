"""Makes Ctrl-C, SIGTERM and SIGHUP stop a command once, and never while it saves its work."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress

NAMES = "SIGINT", "SIGTERM", "SIGHUP"
LEFT_TO_THE_SYSTEM = signal.SIG_DFL, signal.default_int_handler  # nohup has one ignored


class Signals:
    """This turns the first signal into KeyboardInterrupt, with its number, and ignores the rest."""

    def __init__(self) -> None:
        self.first: int | None = None  # the number of the first signal that came
        self.is_held = False

    @contextmanager
    def caught(self) -> Iterator[None]:
        """Makes Ctrl-C, SIGTERM and SIGHUP raise KeyboardInterrupt once, within a `with` block.

        Afterwards the earlier handlers come back, unless a signal came, when any more are ignored.
        """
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
        """Puts off any later signal, such as Ctrl-C, until `raise_if_any` is called."""
        self.is_held = True

    def raise_if_any(self) -> None:
        """Stops putting off signals such as Ctrl-C, and raises KeyboardInterrupt if one came."""
        self.is_held = False
        if self.first:
            raise KeyboardInterrupt(self.first)

    def _receive(self, number: int, frame: object) -> None:
        """Notes the first signal and, unless signals are held, raises KeyboardInterrupt."""
        if self.first:
            return
        self.first = number
        if not self.is_held:
            raise KeyboardInterrupt(number)


signals = Signals()
