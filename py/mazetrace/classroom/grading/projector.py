"""Takes out of a student's program whatever says whose it is, so that a class can be shown it.

No line moves, and the program does as it did.
"""

import re

from mazetrace.assignment.judge.form import BANNER_WORDS, LABELLED_NAME
from mazetrace.classroom.students.matching import plain
from mazetrace.runners.contract import language_of
from mazetrace.runners.languages import is_imported, without_comments

from .grade import Row

HIDDEN = "…"
DOCSTRING = re.compile(r"""^([ \t]*)[rRuU]?('''.*?'''|\"\"\".*?\"\"\")[ \t]*$""", re.M | re.S)
STRING = re.compile(
    r"""('''.*?'''|\"\"\".*?\"\"\"|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')""", re.S
)
ESCAPE = re.compile(r"(\\.)")
WORD = re.compile(r"[^\W\d_](?:[^\W\d_]|[\u0300-\u036f])+")  # an accent may follow its letter
EMAIL = re.compile(r"\b\w[\w.+-]*@[\w-]+(\.[\w-]+)+")
# A row of a maze may be digits too, but only small ones.
ID_NUMBER = re.compile(r"\b[A-Za-z]{0,3}(?=[\d-]*[4-9])\d(?:-?\d){5,}\b")
ID_IN_CODE = re.compile(r"((?:\bid|_id|ID|Id|[Ss]tudent\w*|[Mm]atric\w*) *=? *)\d{4,}")
# The runner ignores the folders of a path, so the program opens the same file without them.
HOME = re.compile(
    r"""(?:[A-Z]:)?[\\/]+(?:Users|home)[\\/]+[^\\/"'\n]+((?:[^"'\n]*[\\/](?=[^\\/"'\n]+\.))?)""",
    re.I,
)
IN_BRACES = re.compile(r"((?<!\{)\{[^{}]+\})")
IMPORT = re.compile(r"^[ \t]*import +(.+)", re.M)
DEFINED = re.compile(r"\b(?:class|struct|def|namespace) +(\w+)")
ORDINARY_FILE = re.compile(
    r"(main|my|maze|solver?|solution|search|grid|cell|node|point|position|direction|stack|queue"
    r"|list|util|helper|function|constant|common|io|reader|stdafx|pch|s|[\W_]|\d(?!\d\d))+",
    re.I,
)
OF_A_FILE = {"main", "txt", "cpp", "py", "java"}
SPELT_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})
WITHOUT_STROKES = str.maketrans("øłđıæ", "oldia")


def anonymous(files: dict[str, str], row: Row) -> dict[str, str]:
    """Returns the files without comments, docstrings, names, addresses, IDs or home folders."""
    names = _names_of(files, row)
    stems = _new_stems(files, names)
    renamed = _new_identifiers("\n".join(files.values()), names)
    new_files, modules = {}, {}
    for name in files:
        stem = _stem(name)
        new_files[name] = stems.get(stem, stem) + name.removeprefix(stem)
        if stem in stems and language_of(name) == "python" and is_imported(name, files):
            modules[stem] = stems[stem]

    def cleaned(name: str) -> str:
        text = without_comments(name, files[name])
        if language_of(name) == "python":
            text = _without_docstrings(text)
        # After "import NAME", every NAME in this file is taken for the module.
        imported = re.findall(r"\w+", " ".join(IMPORT.findall(text)))
        whole = {it: modules[it] for it in imported if it in modules}
        parts = _code_and_strings(text)
        parts[::2] = [_cleaned_code(code, renamed | whole, modules) for code in parts[::2]]
        parts[1::2] = [_cleaned_string(it, names, new_files, row) for it in parts[1::2]]
        return "".join(parts)

    return {new_files[name]: cleaned(name) for name in files}


def _code_and_strings(text: str) -> list[str]:
    """Splits it into code and strings by turns. What an f-string has in braces is code."""
    parts: list[str] = []
    for at, part in enumerate(STRING.split(text)):
        is_formatted = at % 2 and re.search(r"(?i)\br?fr?$", parts[-1][-3:])
        parts += IN_BRACES.split(part) if is_formatted else [part]
    return parts


def _names_of(files: dict[str, str], row: Row) -> set[str]:
    """Returns each word of the student's name, in each way that it may be typed."""
    known = " ".join([row["name"], row["header"], row.get("student", ""), *row.get("students", [])])
    words = WORD.findall(known)
    for stated in LABELLED_NAME.findall("\n".join(files.values())):
        words += [word for word in WORD.findall(stated)[:3] if word[0].isupper()]
    words = [word for word in words if not BANNER_WORDS.match(word)]
    return {spelling for word in words for spelling in _spellings(word)} - OF_A_FILE


def _spellings(word: str) -> set[str]:
    lower = word.lower()
    return {plain(lower.translate(SPELT_OUT)), plain(lower.translate(WITHOUT_STROKES))}


def _is_a_name(word: str, names: set[str]) -> bool:
    spellings = _spellings(word)
    if spellings & names:
        return True
    if len(word) < 3 or BANNER_WORDS.match(word):
        return False
    # Canvas runs the parts of a name together, and so does a username such as jsmith.
    pairs = [(spelling, name) for spelling in spellings for name in names]
    if any(len(name) > 3 and name in spelling for spelling, name in pairs):
        return True
    is_a_part = any(name.startswith(it) or name.endswith(it) for it, name in pairs)
    return is_a_part and word[0].isupper()


def _names_within(identifier: str, names: set[str]) -> int:
    parts = re.split(r"[\W\d_]+|(?<=[a-z])(?=[A-Z])", identifier)
    return sum(len(part) > 2 and bool(_spellings(part) & names) for part in parts)


def _new_identifiers(code: str, names: set[str]) -> dict[str, str]:
    """One word of a name may be a library's too, as max is, unless the program defines it."""
    defined, renamed = set(DEFINED.findall(code)), dict[str, str]()
    for word in dict.fromkeys(re.findall(r"\w+", code)):
        if _names_within(word, names) >= (1 if word in defined else 2):
            renamed[word] = f"example{len(renamed) + 1}"
    return renamed


def _stem(name: str) -> str:
    return name.rpartition(".")[0] or name


def _new_stems(files: dict[str, str], names: set[str]) -> dict[str, str]:
    """Gives a new name to the main file, and to any other whose name is not an ordinary one."""
    main, *others = dict.fromkeys(map(_stem, files))
    odd = [it for it in others if _names_within(it, names) or not ORDINARY_FILE.fullmatch(it)]
    return {main: "example"} | {stem: f"part{at}" for at, stem in enumerate(odd, 1)}


def _cleaned_code(code: str, renamed: dict[str, str], modules: dict[str, str]) -> str:
    for old, new in modules.items():
        code = re.sub(rf"(\bfrom +(?:[\w.]*\.)?){re.escape(old)}\b", rf"\g<1>{new}", code)
    code = re.sub(r"\w+", lambda word: renamed.get(word[0], word[0]), code)
    return ID_IN_CODE.sub(r"\g<1>0", code)


def _cleaned_string(text: str, names: set[str], new_files: dict[str, str], row: Row) -> str:
    file = re.split(r"[\\/]", text[1:-1])[-1]
    if file in new_files:  # as in an #include
        return f"{text[0]}{new_files[file]}{text[-1]}"
    text = HOME.sub(lambda home: f"{HIDDEN}/" if home[1] else HIDDEN, text)
    # The letter of an escape such as \n is no part of the word that follows it.
    parts = ESCAPE.split(text)
    parts[::2] = [_cleaned_words(part, names, row.get("platform_id", "")) for part in parts[::2]]
    return "".join(parts)


def _cleaned_words(text: str, names: set[str], platform_id: str) -> str:
    text = ID_NUMBER.sub(HIDDEN, EMAIL.sub(HIDDEN, text))
    if len(platform_id) > 2:
        text = re.sub(rf"\b{re.escape(platform_id)}\b", HIDDEN, text, flags=re.I)
    return WORD.sub(lambda word: HIDDEN if _is_a_name(word[0], names) else word[0], text)


def _without_docstrings(text: str) -> str:
    """A string that is a statement of its own, at the top of a file or after a colon."""

    def emptied(found: re.Match[str]) -> str:
        before = text[: found.start()].rstrip()
        is_a_value = before.endswith(("(", ",", "=", "\\", "[", "+")) or before.count('"""') % 2
        return found[0] if is_a_value else f'{found[1]}"…"' + "\n" * found[0].count("\n")

    return DOCSTRING.sub(emptied, text)
