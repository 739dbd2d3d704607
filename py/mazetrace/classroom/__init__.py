"""This package does an instructor's work: setting up a course, and marking a class.

Begin with `grading/grade.py` for programs, or `answers/marking.py` for solved mazes. `submissions`
finds whose file is whose, `students` matches names, and `gradebooks` writes the scores back.
`course` reads course.toml, and `proposing` works one out from a sample.
"""
