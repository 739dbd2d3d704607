"""This package reads a roster, and finds the student whom a sender's name or ID stands for.

Begin with `matching.py`.
"""
