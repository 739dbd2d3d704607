"""This package is the `mazetrace` command. Each command has a module of its own name.

Begin with `main`, below, and then `solve.py`. A command's module has `add_arguments` and `run`, and
its docstring is its line in the help. All files are written through `outputs.py`.
"""

import argparse
import io
import os
import signal
import sys
from collections.abc import Sequence
from importlib.metadata import version

from mazetrace.mazes.errors import MazeError

from . import assign, build, check, generate, grade, serve, solve, test, trace
from .files import warn
from .reading_flags import explain
from .signals import signals

COMMANDS = solve, generate, check, test, trace, grade, assign, serve, build
BAD_INPUT, SIGNALLED, PIPE_CLOSED = 2, 128, 141


def main(argv: Sequence[str] | None = None) -> int:
    """Runs the command that the arguments name, and returns its exit status.

    Bad input is printed as one message, with the status 2. Without `argv`, it reads `sys.argv`.
    """
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    arguments = _parser().parse_args(argv)
    try:
        with signals.caught():
            status: int = arguments.run(arguments)
        sys.stdout.flush()
    except MazeError as error:
        return _fail(explain(error), BAD_INPUT)
    except KeyboardInterrupt as interrupt:
        return _fail("Interrupted.", SIGNALLED + (interrupt.args or [signal.SIGINT])[0])
    except BrokenPipeError:
        _drop_unwritten_output()
        return _fail("The output was closed before all of it was written.", PIPE_CLOSED)
    except UnicodeEncodeError:
        return _fail("A name cannot be written in this locale. Set PYTHONUTF8=1.", BAD_INPUT)
    except OSError as error:
        if not error.filename:
            _drop_unwritten_output()
        return _fail(f"{error.filename or 'Cannot write'}: {error.strerror}.", BAD_INPUT)
    return status


def _parser() -> argparse.ArgumentParser:
    """Builds the parser for the whole command line, with a subcommand for each of COMMANDS."""
    parser = argparse.ArgumentParser(prog="mazetrace", description="Solve, make and mark mazes.")
    parser.add_argument("--version", action="version", version=version("mazetrace"))
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for module in COMMANDS:
        name, purpose = module.__name__.rpartition(".")[2], module.__doc__
        # Abbreviations would break when a later flag shares their letters.
        command = commands.add_parser(name, help=purpose, description=purpose, allow_abbrev=False)
        module.add_arguments(command)
        command.set_defaults(run=module.run, command_name=name)
    return parser


def _drop_unwritten_output() -> None:
    """Discards buffered output, which Python would try again at exit with a second error."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _fail(message: str, status: int) -> int:
    """Prints the message on standard error, after "mazetrace: ", and returns `status`."""
    for line in f"mazetrace: {message}".split("\n"):
        warn(line)
    return status
