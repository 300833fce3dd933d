"""What Markdown, and the HTML within it, hides, crosses out, raises, ticks or puts in a footnote."""

import re
from collections import defaultdict

from bs4 import BeautifulSoup

from grounded.knowledge.formats.footnotes import NOTE_END, NOTE_START
from grounded.knowledge.formats.html_appearance import appearance_of
from grounded.knowledge.formats.html_styles import inline_style
from grounded.knowledge.formats.transcriber import Appearance, Transcriber, as_struck_heading, box

# `normalised` has removed control characters from the text, so this cannot be the author's.
_GAP = "\x04"
_STRUCK = re.compile(r"(?<![~\\])~~(?=[^\s~])((?:[^\n]|\n(?!\n)){1,5000}?)(?<=[^\s~])~~(?!~)")
_STRUCK_HEADING = re.compile(r"^(#{1,6} )~~([^~\n]+)~~(?=[^\w\n]*(?:\{#[\w-]+\})?$)", re.MULTILINE)
# CriticMarkup, in which editors propose changes.
_PROPOSED = re.compile(
    r"\{--((?:(?!\{--).)+?)--\}|\{~~((?:(?!\{~~|~>).)++)~>((?:(?!\{~~).)*?)~~\}|\{\+\+((?:(?!\{\+\+).)+?)\+\+\}"
)
_TAG = re.compile(r"<(/?)([a-z][a-z0-9]*|[A-Z]+)((?:\s[^<>]*)?)>")
_MAY_APPEAR_OTHERWISE = re.compile(r"^<(?:del|s|strike|sup)\b|\b(?:hidden|style|class)\b", re.IGNORECASE)
_JSX_STYLE = re.compile(r"style=\{\{([^{}]*)\}\}")
_EMPTIED_LINE = re.compile(
    rf"^[ \t>]*+(?:[-*+]|\d+[.)]|#+|\|)?(?:[ *_|.]|\[.\])*{_GAP}[{_GAP} *_|.]*$\n?", re.MULTILINE
)
_GAPS = re.compile(rf"(\*\*|__)?{_GAP}(?:[ ]*{_GAP})*(?(1)\1)")
_CHECK_BOX = re.compile(r"""<input\b(?=[^<>]*type=["']?checkbox)([^<>]*)>""")
_NOTE = re.compile(r"^ {0,3}\[\^([^\]\s]+)\]:[ \t]*(.*(?:\n(?!\[\^|#|[-*+] ).+|\n+(?: {4}|\t).+)*)\n?", re.MULTILINE)
_NOTE_MARK = re.compile(r" ?\[\^([^\]\s]{1,100})\](?!:)")


def transcribed(markdown: str, transcriber: Transcriber) -> str:
    markdown = _with_elements_transcribed(markdown, transcriber)
    markdown = _PROPOSED.sub(_as_accepted, markdown)
    markdown = _STRUCK_HEADING.sub(lambda heading: heading[1] + as_struck_heading(heading[2]), markdown)
    markdown = _STRUCK.sub(lambda struck: transcriber.written("struck", struck[1]) or _GAP, markdown)
    if _GAP in markdown:
        markdown = _GAPS.sub(_GAP, _EMPTIED_LINE.sub("", markdown))
        markdown = re.sub(rf"(?m) {_GAP}(?=[ .,;:!?)]|$)|(?<!\S){_GAP} |{_GAP}", "", markdown)
    return _CHECK_BOX.sub(lambda tag: box(is_ticked="checked" in tag[1]), markdown)


def with_notes_at_their_marks(markdown: str) -> str:
    notes = {name: NOTE_START + text + NOTE_END for name, text in _NOTE.findall(markdown)}
    used = set(_NOTE_MARK.findall(markdown))
    markdown = _NOTE.sub(lambda note: "" if note[1] in used else f"{note[2]}\n", markdown)
    return _NOTE_MARK.sub(lambda mark: notes.get(mark[1], mark[0]), markdown)


def _as_accepted(change: re.Match[str]) -> str:
    old, new = change[1] or change[2], change[3] or change[4] or ""
    return f"~~{old.strip()}~~{new}" if old else new


def _with_elements_transcribed(markdown: str, transcriber: Transcriber) -> str:
    pieces, done = [], 0
    for opening, closing in _elements(markdown):
        if opening.start() >= done and (appearance := _appearance(opening[0])):
            inner = markdown[opening.end() : closing.start()]
            if appearance == "raised" and re.search(r"""\]\(#|href=["']#""", inner):
                written = ""  # It only points to a note.
            else:
                written = transcriber.written(appearance, _TAG.sub("", inner)) or _GAP
            # A cell that is crossed out still holds its place in the row.
            keeps_tags = appearance == "struck" and opening[2] in ("td", "th")
            pieces += [markdown[done : opening.start()], "<td></td>" if keeps_tags else written]
            done = closing.end()
    return "".join([*pieces, markdown[done:]])


def _elements(markdown: str) -> list[tuple[re.Match[str], re.Match[str]]]:
    """The opening and the closing tag of each, in the order in which they open."""
    opened, pairs = defaultdict(list), []
    for tag in _TAG.finditer(markdown):
        if not tag[1]:
            opened[tag[2]].append(tag)
        elif opened[tag[2]]:
            pairs.append((opened[tag[2]].pop(), tag))
    return sorted(pairs, key=lambda pair: pair[0].start())


def _appearance(opening_tag: str) -> Appearance | None:
    if not _MAY_APPEAR_OTHERWISE.search(opening_tag):
        return None
    element = BeautifulSoup(_JSX_STYLE.sub(_as_css, opening_tag), "html.parser").find(True)
    return appearance_of(element, inline_style(element.get("style", ""))) if element else None


def _as_css(jsx: re.Match[str]) -> str:
    declarations = re.sub(r"""["']""", "", jsx[1]).replace(",", ";")
    return 'style="' + re.sub(r"(?=[A-Z])", "-", declarations) + '"'
