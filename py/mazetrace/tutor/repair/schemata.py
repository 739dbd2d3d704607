"""This module puts many edits in one program, so that C, C++ or Java is compiled only once.

Each edit is put beside the code that it changes, and a number chooses one when the program runs:
`x < n` becomes `(VARIANT == 7 ? x <= n : x < n)`. This is known as a mutant schema.
"""

import re
from collections import defaultdict
from typing import NamedTuple

from mazetrace.runners.contract import VARIANT

from .edits import Edit, Splice, spliced
from .syntax import Node, SourceFile

VARIANT_LINES = re.compile(r"/\*variant (\d+)\*/.*?/\*end\*/", re.S)
DECLARED = "extern int mazetrace_variant;\n"


class EditSite(NamedTuple):
    """This is a span of code where a run can choose between the original and edited versions."""

    start: int
    end: int
    form: str  # "test", "value", "statement" or "body"


def can_share_a_build(edit: Edit) -> bool:
    """Says whether an edit can be compiled in with others, and switched on at run time.

    Most edits to a declaration cannot.
    """
    return all(map(_site_of, edit))


def with_all(edits: dict[int, Edit]) -> dict[str, str]:
    """Returns the text of each changed file, by name, with all the edits written into it.

    Each edit stands beside the original code, and takes effect only in a run that is given its
    number.
    """
    sites = defaultdict[SourceFile, dict[EditSite, dict[int, list[Splice]]]](dict)
    for number, edit in edits.items():
        placed = {splice: site for splice in edit if (site := _site_of(splice))}
        for splice, own in placed.items():
            # Within one edit, a site takes in those that lie inside it.
            holders = (it for other, it in placed.items() if other.node.file == splice.node.file)
            site = max((it for it in holders if _holds(it, own)), key=lambda it: it.end - it.start)
            sites[splice.node.file].setdefault(site, {}).setdefault(number, []).append(splice)
            function = _java_function(splice)
            if function:
                body = function.bodies[0]
                sites[function.file].setdefault(EditSite(body.start, body.end, "body"), {})
    return {file.name: _written(file, each) for file, each in sites.items()}


def numbers_by_line(text: str) -> dict[int, int]:
    """Returns, by line number, which edit each line belongs to, in source made by `with_all`."""
    numbers, line, place = dict[int, int](), 1, 0
    for found in VARIANT_LINES.finditer(text):
        line, place = line + text.count("\n", place, found.start()), found.start()
        numbers |= dict.fromkeys(range(line, line + found[0].count("\n") + 1), int(found[1]))
    return numbers


def _java_function(splice: Splice) -> Node | None:
    """Returns the Java method around a splice if it is not void, or else None.

    Java refuses such a method once its last return is only one of some choices.
    """
    function = splice.node.scope
    is_java = function.file.language == "java" and function.kind == "function"
    return function if is_java and function.bodies and function.type != "void" else None


def _holds(outer: EditSite, inner: EditSite) -> bool:
    """Says whether one span of code lies within another. An insertion at either edge does not."""
    if inner.start == inner.end and outer != inner:
        return outer.start < inner.start < outer.end
    return outer.start <= inner.start and inner.end <= outer.end


def _site_of(splice: Splice) -> EditSite | None:
    """Returns the smallest condition, value or statement around a splice that can vary at run time.

    It returns None if there is none, as in most of a declaration.
    """
    if splice.node.kind in ("block", "case") and splice.start == splice.end:
        return EditSite(splice.start, splice.end, "statement")
    for node in splice.node.outwards():
        if node.is_test:
            return None if node.kind == "truth" else EditSite(node.start, node.end, "test")
        if _is_a_value(node):
            return EditSite(node.start, node.end, "value")
        if node.kind in ("declaration", "function", "class") or (
            node.parent.kind == "case" and not node.is_statement
        ):
            return None
        if node.is_statement:
            return EditSite(node.start, node.end, "statement")
    return None


def _is_a_value(node: Node) -> bool:
    """Says whether a node is an expression that can be wrapped as `(test ? edited : original)`.

    That is so of an assigned value, most initial values, and, outside Java, the parts of a `for`
    loop's head. It is not so of what must be constant when compiled.
    """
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


def _written(file: SourceFile, sites: dict[EditSite, dict[int, list[Splice]]]) -> str:
    """Returns a file's text, with code at each site that picks an edit by number at run time.

    `sites` gives, for each span of the file, the replacements that each numbered edit makes there.
    """
    waiting = sorted(sites, key=lambda it: (it.start, it.start < it.end, -it.end), reverse=True)

    def within(outer: EditSite) -> str:
        """Returns a span's code, with each waiting site inside it turned into a choice."""
        parts, place = [], outer.start
        while waiting and _holds(outer, waiting[-1]):
            site = waiting.pop()
            parts += [file.text[place : site.start], _choice(file, site, sites[site], within(site))]
            place = site.end
        return "".join(parts) + file.text[place : outer.end]

    whole = within(EditSite(0, len(file.text), "file"))
    return whole if file.language == "java" else DECLARED + whole


def _choice(
    file: SourceFile, site: EditSite, variants: dict[int, list[Splice]], original: str
) -> str:
    """Returns the code that picks at run time between a span's edited versions and `original`.

    `variants` has each edit's replacements, by its number. A site of the form "body" has none. It
    is only wrapped, so that Java sees no missing return.
    """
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
