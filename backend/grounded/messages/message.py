"""Separates what a customer wrote from what their mail program wrapped around it."""

import re
from dataclasses import dataclass

SIGNATURE_LINE_WORDS = 4
WRAPPED_LINE_CHARACTERS = 45

_SUBJECT = re.compile(r"subject:\s*(?:(?:re|fwd?|aw):\s*)*(.*)", re.IGNORECASE)
_HEADER = re.compile(r"(?:from|to|cc|bcc|date|sent|reply-to):\s", re.IGNORECASE)
_HISTORY = re.compile(
    r"^(?:On\s[^\n]{5,200}(?:\n[^\n]{0,100})?\bwrote:|-{2,} ?(?:Original|Forwarded) message ?-{2,}"
    r"|Begin forwarded message:|From:\s[^\n]+\n(?:Sent|Date):\s[^\n]+)[ \t]*$",
    re.IGNORECASE | re.MULTILINE,
)
_GREETING = re.compile(
    r"(?:hi|hiya|hello|hey|dear|greetings|good (?:morning|afternoon|evening|day)|to whom it may concern)\b"
    r"(?:(?: [\w.'-]+){0,3}?\s*(?:[,!:]+|\.(?= |$)|\s[-–—]|$))\s*",
    re.IGNORECASE,
)
_SIGN_OFF = re.compile(
    r"(?:--|_{3,}|sent from my .*|get outlook for .*"
    r"|(?:\w+ ){0,2}(?:thanks|thank you|regards|cheers|sincerely|wishes|best|yours|faithfully)"
    r"(?: (?:so much|very much|a lot|again|in advance|truly))?(?:[,.!]+(?: [\w.'-]+){0,3})?)",
    re.IGNORECASE,
)
_FOOTER = re.compile(
    r"intended (?:solely |only )?(?:for the (?:use|named|addressee|individual)|recipient)"
    r"|this (?:e-?mail|message|communication)\b.{0,80}\b(?:confidential|privileged)"
    r"|received this (?:e-?mail |message |communication )?(?:in error|by mistake)"
    r"|(?:before printing|need to print) this|registered (?:office|in england)",
    re.IGNORECASE,
)
_LOG_LINE = re.compile(
    r"\[?(?:\d{4}[-/]\d\d[-/]\d\d[T ]|\w{3} +\d+ )?\d\d:\d\d:\d\d"
    r"|\[?(?:TRACE|DEBUG|INFO|WARN(?:ING)?|ERROR|FATAL)\b[\]: ]"
    r"|at \S+ ?\(.*\)$|at \S+:\d+|File \".*\", line \d|Traceback \(|[\w.]+(?:Error|Exception): |\d+(?:\.\d+){3} - "
    r"|\[?\d{4}-\d\d-\d\d\]? +\[?[A-Z]{4,}"
)
_LIST_MARK = re.compile(r"(?:[-*•]|\(?\d{1,2}[.)]|\(?[a-z]\)|P\.?S\.?:?)\s+")
_SENTENCE_END = re.compile(r"(?<!\be\.g\.)(?<!\bi\.e\.)(?<!\bvs\.)(?<!\b[MD]r\.)(?<!\bMs\.)(?<=[.?!])\s+|(?<=[。？！])")


@dataclass(frozen=True, slots=True)
class Message:
    subject: str
    sentences: list[str]
    log: list[str]


def read_message(text: str) -> Message:
    subject = ""
    prose: list[str] = []
    log: list[str] = []
    fenced = False
    for line in _newest_lines(text):
        if line.startswith("```"):
            fenced = not fenced
        elif fenced or (_LOG_LINE.match(line) and not line.endswith("?")):
            log.append(line)
            prose += [""] if prose else []
        elif not prose and (titled := _SUBJECT.match(line)):
            subject = titled[1]
        elif prose or (line and not _HEADER.match(line)):
            prose.append(line)
    paragraphs = [block.strip().split("\n") for block in "\n".join(prose).split("\n\n") if block.strip()]
    sentences = [sentence for lines in _without_closing(paragraphs) for sentence in _sentences(lines)]
    return Message(subject, sentences, [line for line in log if line])


def split_sentences(text: str) -> list[str]:
    """Unlike an article's, a customer's sentences often start in lower case."""
    return [sentence for sentence in _SENTENCE_END.split(text) if re.search(r"\w", sentence)]


def _newest_lines(text: str) -> list[str]:
    """Leaves out quoted history, unless there is nothing else, as in a message forwarded without a word."""
    text = "\n".join(" ".join(line.split()) for line in text.replace("’", "'").splitlines())
    for part in _HISTORY.split(text):
        lines = [line for line in part.split("\n") if not line.startswith(">")]
        if any(line and not _SUBJECT.match(line) and not _HEADER.match(line) for line in lines):
            return lines
    return [line.lstrip("> ") for line in text.split("\n")]


def _without_closing(paragraphs: list[list[str]]) -> list[list[str]]:
    """Drops signatures and footers. A question after the signature is an afterthought, and is kept."""
    kept: list[list[str]] = []
    signed = False
    for lines in paragraphs:
        if kept and _FOOTER.search(" ".join(lines)):
            continue
        body: list[str] = []
        for place, line in enumerate(lines):
            signed = signed or (bool(kept or body) and _starts_signature(lines[place:]))
            if not signed or line.endswith("?") or line.startswith(("P.S", "PS")):
                body.append(line)
        if body and (greeting := None if kept else _GREETING.match(body[0])):
            body[0] = body[0][greeting.end() :]
        if any(body):
            kept.append(body)
    return kept


def _starts_signature(lines: list[str]) -> bool:
    if _SIGN_OFF.fullmatch(lines[0]):
        return True
    # A sign-off in any language, or none at all: a few short lines that are no sentences and end in an address.
    terse = all(len(line.split()) <= SIGNATURE_LINE_WORDS and not line.endswith(("?", ".")) for line in lines)
    return terse and len(lines) > 1 and "@" in lines[-1]


def _sentences(lines: list[str]) -> list[str]:
    """Joins the lines that a mail program wrapped; a list item or a short line stands alone."""
    blocks: list[str] = []
    wrapped = False
    for line in filter(None, lines):
        mark = _LIST_MARK.match(line)
        if wrapped and not mark:
            blocks[-1] += f" {line}"
        else:
            blocks.append(line[mark.end() :] if mark else line)
        wrapped = len(line) > WRAPPED_LINE_CHARACTERS and not line.endswith(":")
    return [sentence for block in blocks for sentence in split_sentences(block)]
