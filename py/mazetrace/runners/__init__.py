"""This package runs a Program and gives a Run. A runner knows a language, and nothing of mazes.

Begin with `contract.py`. `python` is the runner for Python, and `native` starts the runners for the
command line. The runner for C and C++ is in static/js/cpp.
"""
