"""Turns a reply to one customer into an article for all of them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from grounded.core.english.courtesy import GREETING
from grounded.core.values import id_of
from grounded.replies.types import PLACEHOLDER, Template, WrittenAnswer

FILENAME_CHARACTERS = 48
SIGNATURE_LINES = 6

_NAME = r"(?:[A-ZÀ-Þ\u0100-\uffff][\w.'’-]{0,30}|and|&|de|van|von|der)"
# What follows must be names or one word, and end in a mark. So "Hi-res exports" and "Hello Fresh boxes" stay.
_GREETING = re.compile(
    rf"\s*(?i:{GREETING})(?:,?(?: {_NAME}){{1,4}}?| [\w.'’-]+| (?i:there|again),? {_NAME})??"
    rf"(?:[,!:]*\.?[ \t]*(?:\n\s*|\Z)|(?:[,!:]+| [-–—]) +(?!{_NAME}(?: {_NAME})?[,!]?[ \t]*\n))"
)
_OPENING_THANKS = re.compile(r"(?:many )?(?:thanks|thank you)(?:,? [\w'’-]+){0,2}[.!]*\n\s*", re.IGNORECASE)
_SIGN_OFF = re.compile(
    r"--|(?i:(?:\w+ ){0,2}(?:thanks|thank you|regards|cheers|sincerely|wishes)(?: again)?|all the best|best(?=,))"
    rf"(?:[,.!](?: {_NAME}){{0,3}})?"
)
_SIGNED = re.compile(r"[-–—~ ]*[^\W\d][^\d.!?:]{0,40}(?: \w\.)?(?:[,|].*)?")


class FramedReply(NamedTuple):
    """Joined, they are the reply."""

    greeting: str
    body: str
    signature: str


def framed(reply: str) -> FramedReply:
    start = greeting.end() if (greeting := _GREETING.match(reply)) else 0
    start = thanks.end() if (thanks := _OPENING_THANKS.match(reply, start)) else start
    lines = reply[start:].splitlines(keepends=True)
    filled = [place for place, line in enumerate(lines) if line.strip()]
    last = (place for rank, place in enumerate(filled) if _signs_off(lines, place, filled[rank + 1 : rank + 8]))
    end = next(last, len(lines))
    return FramedReply(reply[:start], "".join(lines[:end]), "".join(lines[end:]))


def _signs_off(lines: Sequence[str], place: int, following: Sequence[int]) -> bool:
    """A sign-off is followed by a name or by nothing. Far from the end it must be unmistakable."""
    line, below = lines[place].strip(), [lines[each].strip() for each in following]
    if line == "Best":
        return len(below) == 1 and below[0].istitle() and below[0].isalpha() and not lines[place - 1].strip()
    if not _SIGN_OFF.fullmatch(line):
        return False
    is_near_the_end = len(below) < SIGNATURE_LINES or line.endswith((",", "egards"))
    return line == "--" or not below or (is_near_the_end and bool(_SIGNED.fullmatch(below[0])))


def without_courtesies(reply: str, template: Template) -> str:
    """Drops the greeting and the signature, which hold people's names, and what the template said of one ticket."""
    body = reply.replace("\r\n", "\n").strip()
    greeting = _filled_in(template.greeting.replace(" {name}", "{name}")).match(body)
    if greeting and not re.match(GREETING, body, re.IGNORECASE):
        body = body[greeting.end() :].lstrip()
    for line in filter(None, (template.handed_off, template.topic)):
        body = _filled_in(line).sub("", body)
    if template.closing and (closings := list(re.finditer(rf"\n{re.escape(template.closing)}[,.!]?$", body, re.M))):
        body = body[: closings[-1].start()]
    return re.sub(r"\n{3,}", "\n\n", framed(body).body).strip()


def article(written: WrittenAnswer) -> str:
    return f"# {' '.join(written.question.split())}\n\n{written.reply}\n"


def filename_for(question: str) -> str:
    """Readable, and different for questions that only start alike."""
    words = "-".join(re.findall(r"[^\W_]+", question.casefold()))
    return f"{words[:FILENAME_CHARACTERS].rstrip('-') or 'answer'}-{id_of(words)[:6]}.md"


def _filled_in(line: str) -> re.Pattern[str]:
    """Matches the template's line whatever filled it. A line that is only a placeholder would match all text."""
    fixed = PLACEHOLDER.split(line)[::2]
    if not any(part.strip() for part in fixed):
        return re.compile("(?!)")
    return re.compile("^" + ".{0,200}".join(map(re.escape, fixed)) + "$", re.MULTILINE)
