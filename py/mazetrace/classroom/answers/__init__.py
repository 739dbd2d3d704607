"""This package sets mazes for a class, and marks the solved mazes that are handed in.

Begin with `marking.py`, which marks one student's files. `class_set.py` makes a maze for each
student, and `class_marker.py` marks each against their own.
"""
