"""Tells an error that every compiler would give from one that only ours may."""

import re
from difflib import get_close_matches

from mazetrace.runners.contract import CompileError, Program
from mazetrace.runners.languages import without_comments

# Clang's words for mistakes that GCC and Visual Studio refuse too.
EVERYWHERE = re.compile(
    r"^expected|^extraneous|^too (many|few) arguments|^redefinition|^conflicting types"
    r"|^missing terminating|^unterminated|^empty character|^invalid preprocessing|U\+201[89CD]"
    r"|^function definition is not allowed|^a type specifier is required|^excess elements"
    r"|is a (private|protected) member|not assignable|^cannot (assign|initialize)|^assigning to"
    r"|^incompatible|^no viable|^comparison between pointer and integer|^invalid operands"
    r"|^subscripted value|^array (subscript|has incomplete)|does not provide a (subscript|call)"
    r"|^member reference|^called object|^indirection requires"
    r"|^no member named '\w+' in '(?!std::f)"
    r"|statement not in|should not return a value|^invalid use of|must be called"
    r"|^call to non-static"
    r"|^out-of-line definition|^functions that differ only|^multiple default|^duplicate case"
    r"|^no matching (member function|function|constructor)|did you mean 'std::"
)
# Those that older standards, other libraries or a wider long let pass.
EXCEPTIONS = re.compile(
    r"^invalid operands.*stream.*'(long|int|std::nullptr_t)'\)"
    r"|^no viable conversion.*stream.*'bool'"
    r"|^no matching function for call to '(min|max)'|__wrap_iter|__tree_|wchar_t|expects an lvalue"
)
UNKNOWN_NAME = re.compile(r"(?:undeclared identifier|unknown type name|undefined symbol:) '?(\w+)")
EXTENSION = re.compile(r"\b(_[_A-Za-z]\w*|\w+_s|for each)\b")
SYSTEM_HEADER = re.compile(
    r"#\s*include\s*[<\"](windows|conio|dos|unistd|io|direct|sys/\w+)\.h", re.I
)
# A package or a class that was not handed in, or something of a newer Java.
OTHER_JAVA = re.compile(
    r"package \S+ does not exist|preview|not supported in -source|duplicate class"
    r"|symbol: method ((get|add|remove)(First|Last)|reversed|clamp)\b"
    r"|symbol: (class|variable) (?!Scanner|File|List|Array|Hash|Queue|Linked|Stack|Print|Buffered"
    r"|IOExc|Map|Set)(IO|[A-Z][a-z]\w*)\b"
)


def may_compile_elsewhere(error: CompileError, program: Program) -> bool:
    """Says whether the student's own compiler might accept what the one here has refused.

    It is always false for Python. For C and C++, it is true of any error that is not recognised.
    """
    if program.language == "python":
        return False
    source = "\n".join(without_comments(name, text) for name, text in program.files.items())
    if program.language == "java":
        return bool(OTHER_JAVA.search(error.message) or re.search(r"void main\(\)", source))
    lines = without_comments(error.file, program.files.get(error.file, "")).split("\n")
    if EXTENSION.search("".join(lines[error.line - 1 : error.line])):
        return True
    if error.message.startswith("function definition") and program.language == "c":
        return source.count("{") == source.count("}")  # GCC lets C's functions nest
    unknown = UNKNOWN_NAME.search(error.message)
    if unknown and "'std::" not in error.message:
        return _may_be_the_librarys(unknown[1], "type name" in error.message, source)
    return bool(EXCEPTIONS.search(error.message) or not EVERYWHERE.search(error.message))


def _may_be_the_librarys(name: str, is_type: bool, source: str) -> bool:
    """Guesses whether a name unknown to the compiler here may be in another system's library.

    It must be a type (`is_type`), be in capitals or be called, and be in lower case unless
    `source`, the program's code, includes a header such as windows.h. A name that the program
    declares, or seems to misspell, counts only if it ends in _s or _t.
    """
    is_declared = re.search(rf"\b(void|bool|int|char|string|struct|class)[\s*&]+{name}\b", source)
    others = set(re.findall(r"\w+", source)) - {name}
    if name == "main" or is_declared or get_close_matches(name, others, cutoff=0.85):
        return name.endswith(("_s", "_t"))
    if not (is_type or name.isupper() or re.search(rf"\b{name}\s*\(", source)):
        return False
    return name.islower() or bool(SYSTEM_HEADER.search(source))
