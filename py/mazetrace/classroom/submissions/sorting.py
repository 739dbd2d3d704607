"""Sorts files, folders and archives into a submission for each student."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from mazetrace.assignment import ANSWER_FILE
from mazetrace.mazes.errors import MazeError

from .archives import File, as_folder, is_archive, unpacked
from .folders import holds_several, nearest_folder, students_in
from .names import NONE, promise
from .platforms import Decode, Names, Sender, senders_of

MOST_FILES_TRIED = 8  # of one submission
MOST_ATTEMPTS = 50  # that are looked back through


class Submission(NamedTuple):
    """One student's files together."""

    sender: Sender
    files: list[File]
    label: str = ""  # the sender's name, with their ID if that is needed to tell them apart
    superseded: tuple[File, ...] = ()
    notes: tuple[str, ...] = ()
    unnamed: str = ""  # what to call it if neither the sender nor the header has a name
    earlier: "Submission | None" = None  # the attempt that counts if this one holds no answer
    key: str = ""  # by which the page's class knows its student

    @property
    def answers(self) -> list[File]:
        """The files worth marking, the likeliest first."""
        likely = [file for file in self.files if promise(file) or file.chosen or file.problem]
        return sorted(likely, key=lambda file: (-promise(file), file.name != ANSWER_FILE))

    @property
    def path(self) -> str:
        return (self.answers or self.files)[0].path


class Gathered(NamedTuple):
    submissions: list[Submission]
    skipped: list[str]  # the paths of files that are nobody's


def gather(files: Iterable[File], decode: Decode) -> Gathered:
    gathered = sort_out(unpacked(files), decode)
    if not gathered.submissions:
        raise MazeError(f"No {ANSWER_FILE}, or any other text file, was found to check.")
    return gathered


def sort_out(found: list[File], decode: Decode) -> Gathered:
    senders = _senders(found, decode)
    sent = defaultdict(list)
    for file in found:
        if file.path in senders:
            sent[senders[file.path].id, senders[file.path].name].append((senders[file.path], file))
    submissions = [_newest(own) for own in sent.values()]
    skipped = []
    for name, own in _apart_if_chosen(students_in([f for f in found if f.path not in senders])):
        submission = Submission(Sender(name=name), own)
        is_folder = any(name == as_folder(part) for part in own[0].parts[:-1])
        is_named_like_others = name and "_" in own[0].name and not senders
        if submission.answers or is_folder or is_named_like_others:
            submissions.append(submission)
        else:
            skipped += [file.path for file in own]
    order = {file.path: number for number, file in enumerate(found)}
    submissions.sort(key=lambda each: order[each.files[0].path])
    return Gathered(_labelled(submissions), skipped)


def _zip_depth(file: File) -> int:
    """How many parts of the path lead to its outermost zip, or 0 if it is in none."""
    return next((n for n, part in enumerate(file.parts[:-1], 1) if is_archive(part)), 0)


def _archives(files: list[File]) -> Iterable[list[File]]:
    """The files of each zip, and those that are in none."""
    archives = defaultdict(list)
    for file in files:
        archives[*file.parts[: _zip_depth(file)]].append(file)
    return archives.values()


def _senders(files: list[File], decode: Decode) -> dict[str, Sender]:
    """A zip is a platform's, or a class's, or else one student's among the loose files."""
    senders: dict[str, Sender] = {}
    loose: Names = []
    for own in _archives(files):
        depth = _zip_depth(own[0])
        if not depth:
            loose += [(file, file.parts) for file in own]
        elif inside := senders_of([(file, file.parts[depth:]) for file in own], decode):
            senders |= inside
        elif not holds_several(own, depth) and sum(bool(n) for n, _ in students_in(own)) < 2:
            loose += [(file, file.parts[:depth]) for file in own]
    return senders | senders_of(loose, decode)


def _apart_if_chosen(owned: Iterable[tuple[str, list[File]]]) -> Iterator[tuple[str, list[File]]]:
    """Answers that the user named one by one each get a row."""
    for name, files in owned:
        chosen = [file for file in files if file.chosen and promise(file) > NONE]
        yield name, [file for file in files if file not in chosen[1:]]
        yield from ((name, [file]) for file in chosen[1:])


def _newest(sent: list[tuple[Sender, File]]) -> Submission:
    """The latest attempt that holds an answer counts."""
    attempts: dict[str, Submission] = {}
    for sender, file in sorted(sent, key=lambda pair: pair[0].date):
        attempt = attempts.setdefault(sender.date, Submission(sender, []))
        if sender.is_receipt:
            file = file._replace(problem="It is the platform's receipt, and no file came with it.")
            attempts[sender.date] = attempt._replace(superseded=(*attempt.superseded, file))
        else:
            attempt.files.append(file)
    ordered = list(attempts.values())
    best = max((promise(file) for each in ordered for file in each.files), default=NONE)
    wanted = min(best, 2)
    with_answer = [each for each in ordered if any(promise(f) >= wanted for f in each.files)]
    counted = (with_answer or ordered)[-1]
    others = [each for each in ordered if each is not counted]
    return Submission(
        counted.sender,
        counted.files or list(counted.superseded),
        superseded=tuple(file for each in others for file in each.files),
        notes=_notes_on(counted.sender, list(attempts)),
        earlier=_before(counted.sender.date, sent) if len(attempts) <= MOST_ATTEMPTS else None,
    )


def _notes_on(counted: Sender, dates: list[str]) -> tuple[str, ...]:
    notes = ["The platform says that it was late."] if counted.late else []
    if others := "; ".join(date for date in dates if date != counted.date):
        why = "is the newest" if counted.date == dates[-1] else "is the newest with an answer"
        if not all(date[:4].isdigit() for date in dates):
            why = "may not be the newest, as the dates could not be read"
        notes.append(f"The submission of {counted.date} counts, and {why}. Not: {others}.")
    return tuple(notes)


def _before(date: str, sent: list[tuple[Sender, File]]) -> Submission | None:
    before = [(sender, file) for sender, file in sent if sender.date < date]
    if not before:
        return None
    earlier = _newest(before)
    note = f"The submission of {earlier.sender.date} counts, as no later one holds an answer."
    passed_over = tuple(file for _, file in sent if file not in earlier.files)
    return earlier._replace(superseded=passed_over, notes=(note,))


def _labelled(submissions: list[Submission]) -> list[Submission]:
    names = Counter(each.sender.name for each in submissions)

    def label(sender: Sender) -> str:
        if sender.id and sender.name and names[sender.name] > 1:
            return f"{sender.name} ({sender.id})"
        return sender.name or sender.id

    def unnamed(each: Submission) -> str:
        return nearest_folder(each.files[0]) if len(submissions) == 1 else each.files[0].name

    return [each._replace(label=label(each.sender), unnamed=unnamed(each)) for each in submissions]
