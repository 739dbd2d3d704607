"""Takes out of a student's program whatever says whose it is, so that a class can be shown it.

No line moves, and the program does as it did.
"""

import re

from mazetrace.assignment.judge.form import BANNER_WORDS, LABELLED_NAME
from mazetrace.classroom.students.names import plain
from mazetrace.runners.languages import code_and_quoted, is_imported, language_of, without_comments

from .grade import Row

HIDDEN = "…"
DOCSTRING = re.compile(r"""^([ \t]*)[rRuU]?('''.*?'''|\"\"\".*?\"\"\")[ \t]*$""", re.M | re.S)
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
    """Returns a student's source files with whatever could identify them taken out.

    That is comments, docstrings, names, email addresses, IDs and home folders. The files are
    renamed too, the main one to "example". `row`, their graded result, has their name and ID.
    """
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
        """Returns the named file's text, with whatever identifies the student taken out."""
        text = without_comments(name, files[name])
        if language_of(name) == "python":
            text = _without_docstrings(text)
        # After "import NAME", every NAME in this file is taken for the module.
        imported = re.findall(r"\w+", " ".join(IMPORT.findall(text)))
        whole = {it: modules[it] for it in imported if it in modules}
        parts = _code_and_strings(name, text)
        parts[::2] = [_cleaned_code(code, renamed | whole, modules) for code in parts[::2]]
        parts[1::2] = [_cleaned_string(it, names, new_files, row) for it in parts[1::2]]
        return "".join(parts)

    return {new_files[name]: cleaned(name) for name in files}


def _code_and_strings(name: str, text: str) -> list[str]:
    """Splits a file's text into code and strings by turns. An f-string's braces hold code."""
    parts: list[str] = []
    for at, part in enumerate(code_and_quoted(name, text)):
        is_formatted = at % 2 and re.search(r"(?i)\br?fr?$", parts[-1][-3:])
        parts += IN_BRACES.split(part) if is_formatted else [part]
    return parts


def _names_of(files: dict[str, str], row: Row) -> set[str]:
    """Returns each word of the student's name, in lower case, in each way that it may be typed.

    The name comes from `row`, their graded result, and from any labelled name in the files.
    """
    known = " ".join([row["name"], row["header"], row.get("student", ""), *row.get("students", [])])
    words = WORD.findall(known)
    for stated in LABELLED_NAME.findall("\n".join(files.values())):
        words += [word for word in WORD.findall(stated)[:3] if word[0].isupper()]
    words = [word for word in words if not BANNER_WORDS.match(word)]
    return {spelling for word in words for spelling in _spellings(word)} - OF_A_FILE


def _spellings(word: str) -> set[str]:
    """Returns the ways to type a word without its accents, such as "mueller" and "muller"."""
    lower = word.lower()
    return {plain(lower.translate(SPELT_OUT)), plain(lower.translate(WITHOUT_STROKES))}


def _is_a_name(word: str, names: set[str]) -> bool:
    """Says whether a word is one of the student's names, or a part or a joining of them."""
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
    """Counts the parts of an identifier that are the student's names."""
    parts = re.split(r"[\W\d_]+|(?<=[a-z])(?=[A-Z])", identifier)
    return sum(len(part) > 2 and bool(_spellings(part) & names) for part in parts)


def _new_identifiers(code: str, names: set[str]) -> dict[str, str]:
    """Returns new names by old, such as "example1", for identifiers with the student's name.

    `names` has the words of that name. An identifier needs two of them, as one alone may be a
    library's, like max. One is enough in a class, struct, namespace or Python function that the
    code defines.
    """
    defined, renamed = set(DEFINED.findall(code)), dict[str, str]()
    for word in dict.fromkeys(re.findall(r"\w+", code)):
        if _names_within(word, names) >= (1 if word in defined else 2):
            renamed[word] = f"example{len(renamed) + 1}"
    return renamed


def _stem(name: str) -> str:
    """Returns a file's name without its extension."""
    return name.rpartition(".")[0] or name


def _new_stems(files: dict[str, str], names: set[str]) -> dict[str, str]:
    """Returns new names by old, without extensions, for files that may say whose they are.

    The first file becomes "example". Any other with an unusual name becomes "part1", "part2" and so
    on.
    """
    main, *others = dict.fromkeys(map(_stem, files))
    odd = [it for it in others if _names_within(it, names) or not ORDINARY_FILE.fullmatch(it)]
    return {main: "example"} | {stem: f"part{at}" for at, stem in enumerate(odd, 1)}


def _cleaned_code(code: str, renamed: dict[str, str], modules: dict[str, str]) -> str:
    """Renames the identifiers and modules in a piece of code, and zeroes any student's ID.

    `renamed` and `modules` give the new names by the old.
    """
    for old, new in modules.items():
        code = re.sub(rf"(\bfrom +(?:[\w.]*\.)?){re.escape(old)}\b", rf"\g<1>{new}", code)
    code = re.sub(r"\w+", lambda word: renamed.get(word[0], word[0]), code)
    return ID_IN_CODE.sub(r"\g<1>0", code)


def _cleaned_string(text: str, names: set[str], new_files: dict[str, str], row: Row) -> str:
    """Returns a string literal with a student's name, email, ID and home folder hidden.

    A string that names one of the program's files gets that file's new name. `names` has the words
    of the student's name, `new_files` the new file names by the old, and `row` the student's ID.
    """
    file = re.split(r"[\\/]", text[1:-1])[-1]
    if file in new_files:  # as in an #include
        return f"{text[0]}{new_files[file]}{text[-1]}"
    text = HOME.sub(lambda home: f"{HIDDEN}/" if home[1] else HIDDEN, text)
    # The letter of an escape such as \n is no part of the word that follows it.
    parts = ESCAPE.split(text)
    parts[::2] = [_cleaned_words(part, names, row.get("platform_id", "")) for part in parts[::2]]
    return "".join(parts)


def _cleaned_words(text: str, names: set[str], platform_id: str) -> str:
    """Returns the text with "…" for each email address, ID and word of the student's name."""
    text = ID_NUMBER.sub(HIDDEN, EMAIL.sub(HIDDEN, text))
    if len(platform_id) > 2:
        text = re.sub(rf"\b{re.escape(platform_id)}\b", HIDDEN, text, flags=re.I)
    return WORD.sub(lambda word: HIDDEN if _is_a_name(word[0], names) else word[0], text)


def _without_docstrings(text: str) -> str:
    """Returns Python code with "…" in place of each docstring. No line moves."""

    def emptied(found: re.Match[str]) -> str:
        """Returns "…" on as many lines for a docstring, and any other string as it is."""
        before = text[: found.start()].rstrip()
        is_a_value = before.endswith(("(", ",", "=", "\\", "[", "+")) or before.count('"""') % 2
        return found[0] if is_a_value else f'{found[1]}"…"' + "\n" * found[0].count("\n")

    return DOCSTRING.sub(emptied, text)
