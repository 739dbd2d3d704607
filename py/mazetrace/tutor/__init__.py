"""This package runs a student's program, replays it, and finds why it fails.

Begin with `trying.py`, which runs a program on one maze, and `suite_run.py`, which runs it on many.
`diagnosis` reads a verdict and a cause from a run. `repair` proves a cause, by finding an edit with
which the program passes.
"""
