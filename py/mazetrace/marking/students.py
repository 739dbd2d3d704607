"""Works out whose file is whose, from the names that folders and learning platforms give."""

import re
from collections import defaultdict
from collections.abc import Iterable

PLATFORM_PREFIXES = [
    re.compile(r"(.+?)_\d+_assignsubmission_"),  # Moodle
    re.compile(r".*_([^_]+)_attempt_\d{4}-"),  # Blackboard
    re.compile(r"\d+-\d+ - (.+?) - "),  # Brightspace
    re.compile(r"([^_]+?)_(?:LATE_|late_)?\d+_\d+_"),  # Canvas
]
USUAL_NAME = re.compile(r"[\W_]*(?:solved|solution|maze|output|result|readme|out\b).*", re.I)
MANY_FOLDERS = 3  # a folder with this many students' folders in it is a section, not a student


def students_of(paths: Iterable[str]) -> dict[str, str]:
    """The student for each path, or "" where only the file's header can tell."""
    split = {path: tuple(path.split("/")) for path in paths}
    inside = defaultdict(set)
    with_answers = defaultdict(set)
    for parts in split.values():
        for depth, part in enumerate(parts):
            inside[parts[:depth]].add(part if depth < len(parts) - 1 else "")
            if depth < len(parts) - 1 and "solved" in parts[-1].lower():
                with_answers[parts[:depth]].add(part)

    def student(parts: tuple[str, ...]) -> str:
        for part in parts:
            for prefix in PLATFORM_PREFIXES:
                if match := prefix.match(part):
                    return match[1]
        shared = True
        for depth, folder in enumerate(parts[:-1]):
            shared = shared and len(inside[parts[:depth]]) == 1
            if not shared and len(with_answers[parts[: depth + 1]]) < MANY_FOLDERS:
                return folder.removesuffix(".zip")
        return USUAL_NAME.sub("", parts[-1].rsplit(".", 1)[0])

    return {path: student(parts) for path, parts in split.items()}
