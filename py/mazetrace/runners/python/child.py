"""The process that the command line starts, and can kill."""

import json
import os
import sys
import tempfile
from pathlib import Path

from ..contract import Program
from .harness import observe

if __name__ == "__main__":
    job, log = map(Path, sys.argv[1:])
    tempfile.tempdir = str(job.parent)  # so that the parent clears up, even after a kill
    with log.open("w", encoding="ascii") as stream:
        program = Program(*json.loads(job.read_bytes()))
        observe(program, lambda batch: print(batch, file=stream, flush=True))
    os._exit(0)  # without waiting for any threads that the program left
