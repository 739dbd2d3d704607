"""Print a new maze in the handouts' format."""

import argparse

from mazetrace.mazes.generators import DEFAULT_GENERATOR, GENERATORS, generate


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Adds the arguments of `mazetrace generate` to its parser."""
    add = parser.add_argument
    add("--rows", metavar="R", type=int, required=True, help="lines of text, border included")
    add("--cols", metavar="C", type=int, required=True, help="characters in a line")
    add("--algorithm", metavar="A", default=DEFAULT_GENERATOR, help=", ".join(GENERATORS))
    add("--loops", metavar="N", type=int, default=0, help="walls to open for more routes")
    add("--seed", metavar="S", help="the same seed gives the same maze")


def run(arguments: argparse.Namespace) -> int:
    """Runs `mazetrace generate`, which prints a new random maze, and returns 0."""
    size = arguments.rows, arguments.cols
    print(generate(*size, arguments.algorithm, arguments.loops, arguments.seed), end="")
    return 0
