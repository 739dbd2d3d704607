"""Scores programs by a rubric, and writes the gradebooks and the feedback."""
