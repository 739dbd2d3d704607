"""Many edits in one program, so that C, C++ or Java is compiled once for them all.

Each edit is put beside the code that it changes, and a number chooses one when the program runs:
`x < n` becomes `(VARIANT == 7 ? x <= n : x < n)`. This is known as a mutant schema.
"""

import re
from collections import defaultdict
from typing import NamedTuple

from mazetrace.runners.contract import VARIANT

from .edits import Edit, Splice, spliced
from .syntax import File, Node

VARIANT_LINES = re.compile(r"/\*variant (\d+)\*/.*?/\*end\*/", re.S)
DECLARED = "extern int mazetrace_variant;\n"


class Site(NamedTuple):
    """A part of a file that can be chosen at run time."""

    start: int
    end: int
    form: str  # "test", "value", "statement" or "body"


def can_share_a_build(edit: Edit) -> bool:
    """An edit to a declaration needs a build of its own."""
    return all(map(_site_of, edit))


def with_all(edits: dict[int, Edit]) -> dict[str, str]:
    """The files that change. Each edit has the number that chooses it."""
    sites = defaultdict[File, dict[Site, dict[int, list[Splice]]]](dict)
    for number, edit in edits.items():
        placed = {splice: site for splice in edit if (site := _site_of(splice))}
        for splice, own in placed.items():
            # Within one edit, a site takes in those that lie inside it.
            holders = (it for other, it in placed.items() if other.node.file == splice.node.file)
            site = max((it for it in holders if _holds(it, own)), key=lambda it: it.end - it.start)
            sites[splice.node.file].setdefault(site, {}).setdefault(number, []).append(splice)
            if function := _java_function(splice):
                body = function.bodies[0]
                sites[function.file].setdefault(Site(body.start, body.end, "body"), {})
    return {file.name: _written(file, each) for file, each in sites.items()}


def numbers_by_line(text: str) -> dict[int, int]:
    """Which edit each line of a schema belongs to, for those that belong to one."""
    numbers, line, place = dict[int, int](), 1, 0
    for found in VARIANT_LINES.finditer(text):
        line, place = line + text.count("\n", place, found.start()), found.start()
        numbers |= dict.fromkeys(range(line, line + found[0].count("\n") + 1), int(found[1]))
    return numbers


def _java_function(splice: Splice) -> Node | None:
    """One that gives a value. Java refuses it once its last return is only one of some choices."""
    function = splice.node.scope
    is_java = function.file.language == "java" and function.kind == "function"
    return function if is_java and function.bodies and function.type != "void" else None


def _holds(outer: Site, inner: Site) -> bool:
    if inner.start == inner.end and outer != inner:
        return outer.start < inner.start < outer.end
    return outer.start <= inner.start and inner.end <= outer.end


def _site_of(splice: Splice) -> Site | None:
    if splice.node.kind in ("block", "case") and splice.start == splice.end:
        return Site(splice.start, splice.end, "statement")
    for node in splice.node.outwards():
        if node.is_test:
            return None if node.kind == "truth" else Site(node.start, node.end, "test")
        if _is_a_value(node):
            return Site(node.start, node.end, "value")
        if node.kind in ("declaration", "function", "class") or (
            node.parent.kind == "case" and not node.is_statement
        ):
            return None
        if node.is_statement:
            return Site(node.start, node.end, "statement")
    return None


def _is_a_value(node: Node) -> bool:
    """One that is worked out as the program runs, and whose edits keep its type."""
    parent, variable = node.parent, node.around("variable")
    if node.kind in ("list", "variable", "declaration", "sign") or node.is_statement:
        return False
    if not variable:
        is_assigned = parent.kind == "assign" and node is parent.value
        is_in_a_head = parent.kind == "for" and node not in parent.bodies
        return is_assigned or (is_in_a_head and node.file.language != "java")
    is_local = variable.scope.kind == "function" and "static" not in variable.type
    if (node.file.language == "c" and not is_local) or "constexpr" in variable.type:
        return False
    if parent.kind == "list":
        return True
    is_fixed = variable.type.startswith("const") and not node.walk("name", "call")
    is_a_string = node.kind == "text" and "[" in variable.type
    return parent is variable and node is variable.value and not (is_fixed or is_a_string)


def _written(file: File, sites: dict[Site, dict[int, list[Splice]]]) -> str:
    waiting = sorted(sites, key=lambda it: (it.start, it.start < it.end, -it.end), reverse=True)

    def within(outer: Site) -> str:
        parts, place = [], outer.start
        while waiting and _holds(outer, waiting[-1]):
            site = waiting.pop()
            parts += [file.text[place : site.start], _choice(file, site, sites[site], within(site))]
            place = site.end
        return "".join(parts) + file.text[place : outer.end]

    whole = within(Site(0, len(file.text), "file"))
    return whole if file.language == "java" else DECLARED + whole


def _choice(file: File, site: Site, variants: dict[int, list[Splice]], original: str) -> str:
    if site.form == "body":
        return f"{{ if (true) {original} throw new Error(); }}"
    text = ""
    for number, splices in variants.items():
        edited = spliced(file.text[site.start : site.end], splices, site.start)
        test = f"{VARIANT[file.language]} == {number}"
        forms = {
            "test": f"{test} ? !!({edited}\n) :",
            "value": f"{test} ? ({edited}\n) :",
            "statement": f"if ({test}) {{ {edited}\n}} else",
        }
        text += f"\n/*variant {number}*/ {forms[site.form]} /*end*/\n"
    if site.form == "statement":
        return f"\n{{{text}{{ {original}\n}} }}"
    return f"({text}{'!!' if site.form == 'test' else ''}({original}))"
