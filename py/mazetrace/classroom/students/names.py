"""This module compares people's names, which platforms and students write in many ways."""

import re
import unicodedata
from itertools import permutations

MOST_PARTS_REORDERED = 4


def plain(name: str) -> str:
    """Returns only the name's letters and digits, in lower case and without accents."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", name).casefold())


def name_key(name: str) -> str:
    """Returns a name in lower case with its words sorted: "Doe, Jane" gives "doe jane".

    A class set's mazes are made from this, so it must never change.
    """
    words = re.split(r"[\s,]+", unicodedata.normalize("NFKC", name).casefold().replace("’", "'"))
    return " ".join(sorted(filter(None, words)))


def words_of(name: str) -> set[str]:
    """Returns the words of a name, in lower case and without accents, leaving out initials."""
    return {word for word in map(plain, _parts(name)) if len(word) > 1}


def spellings_of(name: str) -> set[str]:
    """Returns the name's parts run together in each order: "Ann Lee" gives annlee and leeann.

    A name of more than `MOST_PARTS_REORDERED` parts is given only in its own order.
    """
    parts = _parts(name)
    orders = permutations(parts) if len(parts) <= MOST_PARTS_REORDERED else [parts]
    return {plain(name), *(plain("".join(order)) for order in orders)} - {""}


def is_same_name(first: str, second: str) -> bool:
    """Says whether two names differ only in the order, case, accents or spacing of their parts."""
    if first == second:
        return True
    if len(plain(first)) != len(plain(second)):  # one has more, such as a nickname in brackets
        return False
    return plain(first) in spellings_of(second) or plain(second) in spellings_of(first)


def could_be_called(listed: str, sent: str) -> bool:
    """Says whether a sender's name agrees with a listed one, though either may have more words.

    Every part of the `listed` name must be in the `sent` one, or else the sent one must have two or
    more words, all in the listed one.
    """
    if len(words_of(sent)) > 1 and words_of(sent) <= words_of(listed):
        return True
    # A letter outside ASCII may have been lost from either.
    return _is_within(listed, sent) or _is_within(_in_ascii(listed), _in_ascii(sent))


def _is_within(listed: str, sent: str) -> bool:
    """Says whether every part of the listed name is somewhere in the sent one."""
    return bool(plain(listed)) and all(plain(part) in plain(sent) for part in listed.split())


def _in_ascii(name: str) -> str:
    """Returns the name with every character outside ASCII dropped: "Zoë" gives "Zo"."""
    return name.encode("ascii", "ignore").decode()


def _parts(name: str) -> list[str]:
    """Splits a name into its parts, without anything in brackets at its end."""
    return re.split(r"[\s,_.]+", re.sub(r" \([^(]*\)$", "", name))
