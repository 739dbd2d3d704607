"""This package reads, makes and solves mazes. It knows nothing of students or programs.

Begin with `maze.py`, and then `solvers/backtrack.py`, which records its search in a `trace.py`.
"""
