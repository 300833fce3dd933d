"""The lines that mail programs write above a quoted or forwarded mail, in the languages that they are sold in."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

LONGEST_HEADER = 10
BLANK_LINES = 3


def _field(labels: str) -> re.Pattern[str]:
    return re.compile(rf"\*{{0,2}}(?:{labels})\s?[:：]\*{{0,2}}\s*", re.IGNORECASE)


_FROM = _field("from|von|de|da|van|från|fra|od|lähettäjä|kimden|feladó|от|від|发件人|寄件者|差出人|보낸 ?사람")
_SUBJECT = _field(
    "subject|betreff|objet|asunto|assunto|oggetto|onderwerp|ämne|emne|temat|předmět|aihe|konu|tárgy|тема"
    "|主题|主旨|件名|제목"
)
_OTHER = _field(
    "to|b?cc|date|sent|reply-to|importance|an|gesendet|datum|à|envoyé|para|enviad[oa](?: el| em)?|fecha|data|a|inviato"
    "|aan|verzonden|till?|skickat|sendt|do|wysłano|komu|odesláno|кому|отправлено|дата|收件人|收件者|发送时间|日期|抄送"
    "|宛先|送信日時|받는 ?사람|보낸 ?날짜"
)
_REPLY = r"(?:re|aw|sv|antw|r|res|odp|vs|回复|答复)(?:\[\d+\])?\s?[:：]\s*"
_FORWARD = r"(?:fwd?|wg|tr|rv|enc|i|vb|doorst|pd|转发|転送)\s?[:：]\s*"
_PREFIXES = re.compile(f"(?:{_REPLY}|{_FORWARD})*", re.IGNORECASE)
_FORWARD_MARK = re.compile(
    r"(?=-{2}|.{0,50}[:：]$).{0,40}(?:forwarded (?:message|mail)|weitergeleitete|transféré|réexpédié|reenviado"
    r"|encaminhada|inoltrato|doorgestuurd|vidarebefordrat|przekazan|пересылаемое|转发|転送).{0,30}$",
    re.IGNORECASE,
)
_HISTORY_MARK = re.compile(
    r"[-#]{2,} ?(?:original|ursprüngliche|message d'origine|mensaje original|mensagem original|messaggio originale"
    r"|oorspronkelijk|исходное|原始|(?:please )?(?:type your )?reply above).{0,30}[-#]{2}$",
    re.IGNORECASE,
)
_WROTE = re.compile(
    r"(?:wrote|écrit|escribió|escreveu|scritto|yazdı|写道|작성"
    # In these languages the writer's name can follow the verb.
    r"|(?:schrieb|schreef|skrev|kirjoitti|napisał|napsal|писал)(?:\(a\)|\(а\)| [^:]{1,100})?)\s?[:：]$"
)
# ">50 of our users" is a number.
_QUOTE_MARKS = re.compile(r"(?:>(?!\d+%? ) *)*")
_DATED = re.compile(r"\d:\d\d|\d{4}|\d[./]\d\d?[./]\d")
_ENDS_IN_ADDRESS = re.compile(r"@[\w.-]+ ?>\s?[:：]$")


@dataclass(frozen=True)
class Header:
    size: int
    is_reply: bool
    is_forward: bool


def header_at(lines: Sequence[str], place: int, *, is_first: bool) -> Header | None:
    """In mid-message it needs a sender, and an address or a subject: "From: Leeds", "To: York" is a journey."""
    if not _is_field(lines[place]):
        return None
    run = list(takewhile(bool, lines[place : place + LONGEST_HEADER]))
    size = 1
    # A field can wrap, but the line below a subject may be the message itself.
    while size < len(run) and any(map(_is_field, run[size : size + (1 if subject_start(run[size - 1]) else 2)])):
        size += 1
    fields = run[:size]
    subjects = [line[start:] for line in fields if (start := subject_start(line))]
    has_sender = size > 1 and any(map(_FROM.match, fields)) and bool(subjects or "@" in "".join(fields))
    if not (has_sender or (is_first and subjects)):
        return None
    subject = subjects[0] if subjects else ""
    return Header(size, *(bool(re.match(prefix, subject, re.IGNORECASE)) for prefix in (_REPLY, _FORWARD)))


def subject_start(line: str) -> int:
    """Where the subject begins after its label; 0 for any other line."""
    label = _SUBJECT.match(line)
    return label.end() if label else 0


def without_prefixes(subject: str) -> str:
    return _PREFIXES.sub("", subject, count=1) or subject


def is_forward_mark(line: str) -> bool:
    return bool(_FORWARD_MARK.match(line))


def attribution_at(lines: Sequence[str], place: int) -> int:
    """How many lines say who wrote the history that follows. A long one is wrapped."""
    if _HISTORY_MARK.match(lines[place]) or _attributes(lines[place]):
        return 1
    wrapped = lines[place : place + 2]
    is_unfinished = _DATED.search(wrapped[0]) and not wrapped[0].endswith((".", "?", "!"))
    is_split = is_unfinished and not _attributes(wrapped[-1])
    return 2 if is_split and _attributes(" ".join(wrapped)) else 0


def unquoted(line: str) -> str:
    return _QUOTE_MARKS.sub("", line, count=1)


def is_quoted(line: str) -> bool:
    return unquoted(line) != line


def is_quoted_from(lines: Sequence[str], place: int) -> bool:
    return is_quoted(next(filter(None, lines[place : place + BLANK_LINES]), ""))


def _attributes(line: str) -> bool:
    if is_quoted(line) or not _DATED.search(line):
        return False
    return bool(_WROTE.search(line) or _ENDS_IN_ADDRESS.search(line))


def _is_field(line: str) -> bool:
    return any(field.match(line) for field in (_FROM, _SUBJECT, _OTHER))
