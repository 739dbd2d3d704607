"""PyScript's entry point. It is compiled at every start, so the work is in web/bridge.py."""

import gc
import sys
from pathlib import Path

sys.path.insert(0, str(Path("mazetrace.zip").absolute()))  # a built site's one download

from mazetrace.web.bridge import add_modules, call, install, lock_down, observe  # noqa: F401

gc.freeze()  # what start-up made is never garbage, so collections need not look at it
if "random" in sys.modules:
    sys.modules["random"].seed()  # from a snapshot, it would repeat the last visit's numbers
__export__ = ["add_modules", "call", "install", "lock_down", "observe"]
