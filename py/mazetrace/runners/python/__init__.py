"""This is the runner for Python. Begin with `harness.py`."""
