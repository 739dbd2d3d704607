"""This package reads what an instructor sets up: course.toml, lessons and replay files.

Begin with `settings.py`.
"""
