"""This module puts the commonest of the compiler's errors into plain sentences."""

import re

from mazetrace.runners.contract import LINES_PER_FILE, CompileError

from .outcome import Finding

# The first pattern that matches gives the sentence, in which \1 is what the pattern captured.
MOST_ERRORS = 10
PLAIN = {
    r"expected ';' after (struct|class)": r"a \1 needs a semicolon after its closing brace.",
    r"expected ';'": "a semicolon is missing here.",
    r"expected '\}'": "a { is never closed. Count the braces above this line.",
    r"expected '([)\]])'": r"a closing \1 is missing.",
    r"extraneous closing brace": "this } closes nothing. There is one too many.",
    r"function definition is not allowed here": "a } is missing from the function above.",
    r"'(cout|cin|endl|string|vector|[io]fstream|getline)'.*did you mean 'std::": (
        r"write std::\1, or put using namespace std; after the includes."
    ),
    r"undeclared identifier '(\w+)'; did you mean '(\w+)'": (
        r"nothing is called \1. Did you mean \2?"
    ),
    r"undeclared identifier '(\w+)'": (
        r"\1 is not declared above this line. Check its spelling, or declare it before it is used."
    ),
    r"unknown type name '(\w+)'": r"no type called \1 is declared above this line.",
    r"no member named '(\w+)' in '([^']+)'": r"\2 has nothing called \1.",
    r"no matching (?:member )?function for call to '(\w+)'": (
        r"these arguments do not fit what \1 takes. Compare their number and their types."
    ),
    r"too (many|few) arguments to function call": r"this call has too \1 arguments.",
    r"comparison between pointer and integer": (
        "a character is compared with text. Write 'X' with single quotes, not \"X\"."
    ),
    r"to 'char' from 'const char ?\[2\]'": "one character needs single quotes: 'X', not \"X\".",
    r"expression is not assignable": "this cannot be assigned to. To compare, write ==.",
    r"array has incomplete element type": "give the size of every dimension after the first.",
    r"redefinition of '(\w+)'": r"\1 is defined twice.",
    r"'(\w+)' is a private member": r"\1 is private, so only its own class can use it.",
    r"'(.+)' file not found": r"there is no \1 here. If it is yours, add it to the program.",
    r"missing terminating|unterminated": "a quotation mark or a comment is never closed.",
    r"U\+201[89CD]": "this is a curly quotation mark. Type a straight one.",
    r"undefined symbol: main$": "the program has no main function.",
    r"undefined symbol: (.+)": r"\1 is declared, but its body is in none of these files.",
    r"duplicate symbol: (.+)": r"\1 is defined in more than one file.",
}


def compile_errors(errors: list[CompileError], files: list[str]) -> list[Finding]:
    """Makes a finding for each of the first MOST_ERRORS errors, in plain words where it can.

    `files` has the program's file names in order, as a finding's line is numbered through them all.
    The line is 0 for an error that is in none of them.
    """
    findings = []
    for error in errors[:MOST_ERRORS]:
        is_placed = error.file in files and error.line
        line = files.index(error.file) * LINES_PER_FILE + error.line if is_placed else 0
        findings.append(Finding("compile-error", 0, None, line, _explained(error.message)))
    return findings


def _explained(message: str) -> str:
    """Returns the compiler's message, with a plain sentence before it if one is known."""
    for pattern, sentence in PLAIN.items():
        found = re.search(pattern, message)
        if found:
            return f"{found.expand(sentence)} The compiler says: {message}."
    return f"{message.rstrip('.')}."
