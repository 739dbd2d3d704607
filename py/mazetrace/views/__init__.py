"""This package shows a solution or its trace as words, pictures and listings.

Begin with `narration.py`, which gives each step a sentence, or `svg.py`, which draws one.
"""
