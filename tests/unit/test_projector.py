"""An example that is shown to the class does not say whose it is."""

import pytest

from mazetrace.assignment.judge.form import name_in
from mazetrace.classroom.grading.projector import anonymous

from student_programs import run


def shown(code, name="", platform_id="", **others):
    row = {"name": name, "header": "", "student": name, "platform_id": platform_id}
    return anonymous({"main.py": code, **others}, row)


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Anil Pathak", "Anil Pathak"),
        ("Amy Short", "Short, Amy"),
        ("Solveig Berg", "SOLVEIG BERG"),
        ("José Núñez", "Jose Nunez"),
        ("Jose Nunez", "JOSÉ NÚÑEZ"),
        ("Jürgen Møller", "Juergen Moller"),
        ("Zoë Ng", "Zoe\u0308 Ng"),
        ("pathakanil", "ANIL PATHAK"),
        ("Jo Smith", "jsmith"),
        ("", "j.doe+cs@example.edu"),
        ("", "A00417852"),
        ("", "C:\\\\Users\\\\jdoe"),
    ],
)
def test_a_name_an_address_or_an_id_is_taken_out_of_a_string(name, typed):
    [code] = shown(f'print("Hello\\n{typed}")\nprint("{typed}")', name).values()
    assert set(code.replace("print", "").replace("Hello\\n", "")) <= set('()"…, \n')


@pytest.mark.parametrize("name", ["Anil Pathak", "Short, Amy", "SOLVEIG BERG", "Ida Foundas"])
@pytest.mark.parametrize("label", ["Name: ", ""])
def test_such_a_name_is_found_in_a_header(label, name):
    assert name_in(["MazeSolver", "Shortest paths", f"{label}{name}"]) == name


def test_the_program_does_as_it_did():
    main = "import jdoe_tools\nSTUDENT_ID = 20417852\nclass DoeMaze: pass\nDoeMaze()\n"
    main += 'print(open("/home/jdoe/My Work/Maze.txt").read()[:3], jdoe_tools.ROW, "jd42")'
    files = shown(main, "Jane Doe", "jd42", **{"jdoe_tools.py": 'ROW = "1011201"'})
    assert not any(word in str(files).lower() for word in ("doe", "20417852", "jd42"))
    assert run(files, "#####\n#S F#\n#####\n").run.ending.printed == "### 1011201 …\n"


def test_a_header_is_renamed_where_it_is_included():
    files = {"doe.cpp": '#include "doe_grid.h"\n#include "maze.h"', "doe_grid.h": "", "maze.h": ""}
    assert anonymous(files, {"name": "", "header": ""}) == {
        "example.cpp": '#include "part1.h"\n#include "maze.h"',
        "part1.h": "",
        "maze.h": "",
    }


@pytest.mark.parametrize(
    "files",
    [
        {"bfs.py": "def bfs(n): return n\nprint(f'{bfs(1)}')"},
        {"path.py": "import os\nprint(int(os.path.isabs('/')))"},
        {"a.py": "mark = 1\ndef mark_it(): return mark\nprint(f'{mark_it() * mark}')"},
        {"a.py": "from walk import walk\nprint(walk.real)", "walk.py": "walk = 1"},
        {"a.py": "import os, walk\nprint(f'{walk.ONE}')", "walk.py": "ONE = 1"},
        {"a.py": "mark_lee_total = 1\nprint(mark_lee_total)"},
    ],
)
def test_a_name_that_code_uses_is_changed_everywhere_or_nowhere(files):
    cleaned = anonymous(files, {"name": "Mark Lee", "header": ""})
    assert run(cleaned).run.ending.printed == "1\n" and "lee" not in str(cleaned)
