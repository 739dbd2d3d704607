"""This checks course.toml and the files that it names, in seconds, without building the site."""

import sys

from mazetrace.cli.site.assembling import course_files, course_path
from mazetrace.mazes.errors import MazeError

try:
    course_files(course_path(None))
except MazeError as error:
    sys.exit(str(error))
