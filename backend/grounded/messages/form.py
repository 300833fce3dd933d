"""Tells a customer's own lines from what a mail program, a chat or a log put around them. No meaning is read here."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from grounded.core.english.identifiers import identifiers_in
from grounded.messages import mail_forms
from grounded.messages.types import SentenceRole

LOOKED_AT = 300
"""Form shows at the start of a line, so a long one costs the patterns no more than a short one."""
SHORT_LOG = 4
SHORT_BLOCK_CHARACTERS = 400

_LINE = re.compile(r"[^\n\r]+(?:\r\n|\r|\n)?|\r\n|\r|\n")
_LOG_LINE = re.compile(
    r"\[?(?:\d{4}[-/]\d\d[-/]\d\d[T ]|\w{3} +\d+ )?\d\d:\d\d:\d\d"
    r"|\[?(?:TRACE|DEBUG|INFO|WARN(?:ING)?|ERROR|FATAL)\b[\]: ]"
    r"|at \S+ ?\(.*\)$|at \S+:\d+|File \".*\", line \d|Traceback \(|[\w.]+(?:Error|Exception): |\d+(?:\.\d+){3} - "
    r"|\[?\d{4}-\d\d-\d\d\]? +\[?[A-Z]{4,}"
)
_FAILURE = re.compile(r"error|exception|fatal|fail", re.IGNORECASE)

_TIME = r"[\[(]?(?:[\d./-]{8,10},? )?\d\d?:\d\d(?::\d\d)?(?: ?[AaPp][Mm])?[\])]?"
_NAME = r"[^\W\d][\w.'-]*(?: [\w.'-]+){0,3}?(?: ?\([^\W\d][^()]{0,30}\))?"
_SPEAKER = re.compile(
    rf"(?:(?P<before>{_TIME})[ -]*)?(?P<name>{_NAME})(?:,? {{0,3}}(?P<after>{_TIME})(?::\s*|$)|:(?:\s+|$))",
)
# "Support request" is a form's field, and Jane Talbot is a person.
_AGENT = re.compile(
    r"\b(?:agent|advis[eo]r|operator|assistant|rep|bot)\b|\b(?:support|staff|helpdesk)(?: team)?(?: ?\(|\)|$)|^\w*bot$",
    re.IGNORECASE,
)
_OF_A_FIRM = re.compile(r"\([A-Z]")
_CUSTOMER = re.compile(r"\b(?:customer|visitor|user|client|guest|caller|me)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Line:
    """A line or a part of one, from its first visible character to its last."""

    start: int
    text: str
    role: SentenceRole | None = None
    """None for the customer's own words, whose role a model gives."""
    is_subject: bool = False
    is_fenced: bool = False
    """In a block of code, which is also how the words of a screenshot come."""

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    def labelled(self, label_end: int, role: SentenceRole | None = None, *, is_subject: bool = False) -> list["Line"]:
        """Split into a label, which is left out, and the rest."""
        rest = self.text[label_end:].lstrip()
        label = Line(self.start, self.text[:label_end].rstrip(), SentenceRole.HEADER)
        return [label, Line(self.end - len(rest), rest, role, is_subject)]


def lines_by_form(message: str, *, passed_on: bool = False) -> list[Line]:
    """With `passed_on`, an earlier mail that is no reply is read as if it had been forwarded."""
    lines = [
        Line(found.start() + len(found[0]) - len(found[0].lstrip()), found[0].strip())
        for found in _LINE.finditer(message)
    ]
    return [line for line in _without_long_logs(_by_speaker(list(_newest_mail(lines, passed_on)))) if line.text]


def _newest_mail(lines: list[Line], passed_on: bool) -> Iterator[Line]:
    """A forwarded mail belongs to the message, and so does whatever is written between quoted lines."""
    texts = [line.text[:LOOKED_AT] for line in lines]
    written = forwarding = replying = False
    place = 0
    while place < len(lines):
        line, size = lines[place], 1
        if mail_forms.is_quoted(texts[place]) and forwarding and not written:
            yield from _unquoted(lines[place:], passed_on)
            return
        if header := mail_forms.header_at(texts, place, is_first=not written):
            if written and not (forwarding or header.is_forward or (passed_on and not (replying or header.is_reply))):
                break
            size, forwarding, replying = header.size, header.is_forward and not written, header.is_reply
            written = passed_on = False
            yield from _header_lines(lines[place : place + size])
        elif mail_forms.is_forward_mark(texts[place]):
            forwarding, written = True, False
            yield replace(line, role=SentenceRole.HEADER)
        elif size := mail_forms.attribution_at(texts, place):
            if written and not mail_forms.is_quoted_from(texts, place + size):
                break
            yield from (replace(each, role=SentenceRole.QUOTED) for each in lines[place : place + size])
        elif mail_forms.is_quoted(texts[place]):
            yield replace(line, role=SentenceRole.QUOTED)
        else:
            if line.text:
                # What follows a bare greeting, or a line that announces it, is meant to be read.
                is_greeting = not written and line.text.endswith(",")
                written = not (is_greeting or line.text.endswith(":"))
            yield line
        place += max(size, 1)
    yield from (replace(line, role=SentenceRole.QUOTED) for line in lines[place:])


def _header_lines(lines: Sequence[Line]) -> Iterator[Line]:
    for line in lines:
        if subject_start := mail_forms.subject_start(line.text[:LOOKED_AT]):
            yield from line.labelled(subject_start, is_subject=True)
        else:
            yield replace(line, role=SentenceRole.HEADER)


def _unquoted(lines: Sequence[Line], passed_on: bool) -> Iterator[Line]:
    """Some programs quote the mail that they forward."""
    parts = [line.labelled(int(mail_forms.is_quoted(line.text))) for line in lines]
    inner = _newest_mail([rest for _, rest in parts], passed_on)
    yield from sorted([*(mark for mark, _ in parts), *inner], key=lambda line: line.start)


def _by_speaker(lines: list[Line]) -> list[Line]:
    turns = list(map(_turn_in, lines))
    spoken = [turn for turn in turns if turn]
    names = {turn["name"] for turn in spoken}
    customers = {name for name in names if _CUSTOMER.search(name)}
    agents = set(filter(_AGENT.search, names - customers)) or set(filter(_OF_A_FIRM.search, names - customers))
    timed = all(turn["before"] or turn["after"] for turn in spoken)
    changes = sum(one["name"] != other["name"] for one, other in pairwise(spoken))
    take_turns = len(names) <= 3 and changes >= len(names) + (not agents and not customers)
    only_speech = len(names) == 2 and len(spoken) == sum(bool(line.text) and line.role is None for line in lines)
    # A form's fields look the same, but each comes once and none has a time.
    is_chat = take_turns or (agents and (timed or only_speech)) or (customers and timed)
    if len(names) < 2 or not is_chat:
        return lines
    agents = agents or (names - customers if customers else set())
    result: list[Line] = []
    role = None
    last_turn_start = max(line.start for line, turn in zip(lines, turns, strict=True) if turn)
    for line, turn in zip(lines, turns, strict=True):
        if turn:
            role = SentenceRole.AGENT if turn["name"] in agents else None
        elif line.start > last_turn_start and not line.text and result[-1].text:
            # What stands apart below the last turn may be the words of whoever pasted the chat.
            role = None
        result += line.labelled(turn.end(), role) if turn else [replace(line, role=line.role or role)]
    return result


def _turn_in(line: Line) -> re.Match[str] | None:
    turn = _SPEAKER.match(line.text[:LOOKED_AT]) if line.role is None else None
    return None if turn and _FAILURE.search(turn["name"]) else turn


def _without_long_logs(lines: list[Line]) -> Iterator[Line]:
    """Of a long log only the last failures are read. The rest is context that nothing is searched for."""
    fences = [place for place, line in enumerate(lines) if line.text.startswith("```") and line.text.count("```") == 1]
    pairs = zip(fences[::2], fences[1::2], strict=False)
    fenced = {place for first, last in pairs for place in range(first, last + 1)}

    def is_log(place: int) -> bool:
        line = lines[place]
        return line.role is None and (place in fenced or bool(_LOG_LINE.match(line.text[:LOOKED_AT])))

    for logged, places in groupby(range(len(lines)), key=is_log):
        run = [replace(lines[place], is_fenced=place in fenced) for place in places]
        read = run
        is_short_block = run[0].is_fenced and sum(len(line.text) for line in run) <= SHORT_BLOCK_CHARACTERS
        if logged and len(run) > SHORT_LOG + 1 and not is_short_block:
            failures = [line for line in run if _FAILURE.search(line.text)]
            read = (failures or [line for line in run if identifiers_in(line.text[:LOOKED_AT])] or run)[1 - SHORT_LOG :]
        unread = set(run) - set(read)
        yield from (replace(line, role=SentenceRole.CONTEXT) if line in unread else line for line in run)
