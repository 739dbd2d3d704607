"""This package scores programs by a rubric, and writes the results and the feedback.

Begin with `grade.py`. It gathers `evidence.py` on the mazes of `exam.py`, scores that in
`scoring.py`, and asks `set_apart.py` whether the score can be trusted.
"""
