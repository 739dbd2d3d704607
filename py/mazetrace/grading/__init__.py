"""Grades a class's programs. Nothing here runs one: the page and the command do that, as asked.

entries.py    whose program is whose
examining.py  the runs to make, and what they show
scoring.py    the rubric's working
grade.py      one student's row
"""
