"""This package opens what a class handed in, and works out whose file is whose.

Begin with `sorting.py` for solved mazes, or `programs.py` for programs.
"""
