"""This package writes scores into a gradebook that a learning platform has exported.

Begin with `gradebook.py`.
"""
