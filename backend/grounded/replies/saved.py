"""Turns a reply to one customer into an article for all of them."""

import re

from grounded.core.english.courtesy import GREETING
from grounded.core.values import id_of
from grounded.replies.types import PLACEHOLDER, Template, WrittenAnswer

FILENAME_CHARACTERS = 48
SIGNATURE_LINES = 6

# Only what follows a greeting directly and ends in a mark is taken for a name, so "Hi-res exports…" stays.
_GREETING = re.compile(
    rf"\A(?:{GREETING})"
    r"(?: [\w.'’-]+){0,3}?(?:[,!:]+\s*|\.?[ \t]*(?:\n\s*|\Z))",
    re.IGNORECASE,
)
_OPENING_THANKS = re.compile(r"\A(?:many )?(?:thanks|thank you)(?:,? [\w'’-]+){0,2}[.!]*\n", re.IGNORECASE)
_SIGN_OFF = re.compile(
    r"--|(?:(?:\w+ ){0,2}(?:thanks|thank you|regards|cheers|sincerely|wishes)|(?:all the )?best)"
    r"(?:[,.!](?: [\w.'’-]+){0,3})?",
    re.IGNORECASE,
)


def without_courtesies(reply: str, template: Template) -> str:
    """Drops the greeting and the signature, which hold people's names, and what the template said of one ticket."""
    body = reply.replace("\r\n", "\n").strip()
    if greeting := _filled_in(template.greeting.replace(" {name}", "{name}")).match(body):
        body = body[greeting.end() :].lstrip()
    body = _OPENING_THANKS.sub("", _GREETING.sub("", body))
    for line in filter(None, (template.handed_off, template.topic)):
        body = _filled_in(line).sub("", body)
    if template.closing and (before := body.rpartition(f"\n{template.closing}")[0]):
        body = before
    lines = body.rstrip().split("\n")
    last_lines = range(max(0, len(lines) - SIGNATURE_LINES), len(lines))
    end = next((place for place in last_lines if _SIGN_OFF.fullmatch(lines[place].strip())), None)
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines[:end])).strip()


def article(written: WrittenAnswer) -> str:
    return f"# {written.question}\n\n{written.reply}\n"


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
