"""A page of feedback for each student, in a zip that the platform can take back."""

from html import escape

from ..course.class_set import folder_name
from ..reading import read
from ..submissions.archives import zipped
from ..trace import MARK, Trace
from ..views.svg import svg
from .grade import Row
from .summary import finding_of

HEAD = '<!doctype html><html lang="en"><meta charset="utf-8"><title>Feedback</title>'
STYLE = (
    "body{font:16px/1.5 system-ui,sans-serif;max-width:44em;margin:2em auto;padding:0 1em}"
    "td{padding:.2em .6em;vertical-align:top}td:first-child{text-align:right}"
    "svg{max-width:100%;height:auto}p{white-space:pre-wrap}"
)
WAITING = "Your instructor will decide the score."


def feedback_zip(rows: list[Row]) -> bytes:
    pages: dict[str, str] = {}
    for number, row in enumerate(rows, 1):
        name = (row["feedback_prefix"] or f"{folder_name(row['student'])}/") + "feedback"
        name += f"-{number}" if f"{name}.html" in pages else ""
        pages[f"{name}.html"] = feedback(row)
    return zipped(pages)


def feedback(row: Row) -> str:
    score, suggested = row["score"], row["suggested"]
    shown = "not yet scored" if score is None else f"{score:g}"
    parts = [f"<h1>{escape(row['student'])}: {shown}</h1>"]
    if score is None:
        parts.append(_paragraph(f"{row['set_apart']} {WAITING}"))
    elif score != suggested and row["items"]:
        parts.append(_paragraph(f"Your instructor set this. The rubric gives {suggested:g}."))
    parts.append(_paragraph(row.get("comment", "")))
    lines = (f"<tr><td>{item['points']:+g}<td>{escape(item['reason'])}" for item in row["items"])
    parts.append(f"<table>{''.join(lines)}</table>")
    if diagnosis := row["diagnosis"]:
        parts += ["<h2>What went wrong</h2>", _paragraph(finding_of(row))]
        if diagnosis["kind"] != "compile-error":
            caption = "Any path that it marked is green, and the fault is ringed. As Maze.txt:"
            parts += [picture(row), _paragraph(caption), f"<pre>{escape(diagnosis['text'])}</pre>"]
    parts += map(_paragraph, row["notes"])
    head = f"{HEAD}<style>{STYLE}</style>"
    return "\n".join([head, *filter(None, parts)]).encode(errors="replace").decode()


def picture(row: Row) -> str:
    diagnosis = row["diagnosis"]
    maze = read(diagnosis["text"], plain=True)
    trace = Trace(maze)
    trace.events.extend(MARK | maze.cell(*at) for at in diagnosis["marks"])
    ringed = [tuple(diagnosis["cell"])] if diagnosis["cell"] else []
    return svg(maze, trace, len(trace), f"The maze “{diagnosis['maze']}”", ringed=ringed)


def _paragraph(text: str) -> str:
    return f"<p>{escape(text)}</p>" if text else ""
