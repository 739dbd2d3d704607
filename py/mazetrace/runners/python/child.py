"""The process that the command line starts in a job's folder, and can kill."""

import os
import tempfile
from pathlib import Path

from ..contract import read_program
from .harness import observe

if __name__ == "__main__":
    tempfile.tempdir = str(Path.cwd())  # so that the parent clears up, even after a kill
    with Path("messages").open("w", encoding="ascii") as messages:
        program = read_program(Path("program").read_text(encoding="ascii"))
        observe(program, lambda message: print(message, file=messages, flush=True))
    os._exit(0)  # without waiting for any threads that the program left
