"""Write a self-contained site that works under any sub-path."""

import argparse
from pathlib import Path

from mazetrace.mazes.errors import MazeError

from .course_flag import add_course_flag, open_course
from .ledgers import SiteLedger
from .outputs import Outputs, add_force_flag
from .site.assembling import PARTS, SOURCE, assemble


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Adds the arguments of `mazetrace build` to its parser."""
    parser.add_argument("out", metavar="OUT", type=Path, help="the folder to write")
    add_course_flag(parser)
    add_force_flag(parser)


def run(arguments: argparse.Namespace) -> int:
    """Runs `mazetrace build`, which writes the web site's files to a folder, and returns 0.

    It also removes any unchanged file that an earlier build wrote and this one does not.
    """
    out: Path = arguments.out
    if out.resolve().is_relative_to(SOURCE / "static"):
        raise MazeError("The site cannot be written inside its own source. Choose another folder.")
    site, ledger = assemble(arguments.course), SiteLedger(out)
    outputs = Outputs(arguments, ledger)
    outputs.protect(SOURCE / name for name in PARTS)
    outputs.protect(open_course(arguments).files)
    outputs.write({out / name: data for name, data in site.items()}, makes_folders=True)
    for name in ledger.digests.keys() - site.keys():
        if (out / name).resolve().is_relative_to(out.resolve()):
            outputs.remove(out / name)
    ledger.keep_only(site)
    print(f"Wrote {len(site)} files to {out}. Publish that folder on any web server.")
    return 0
