"""Keeps of a reply what holds for everyone, and says of the rest why it is taken out."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from grounded.core.english.terms import terms
from grounded.core.markdown.blocks import LIST_MARKER
from grounded.core.markdown.sentences import sentence_spans
from grounded.core.redaction.masks import mask_secrets
from grounded.desk.suggestions.classifiers import SENTENCES, TextModels
from grounded.desk.suggestions.particulars import Particulars
from grounded.desk.suggestions.types import GeneralAnswer, MacroPlaceholder, Removal, ReplyPiece, SolvedTicket
from grounded.messages import SentenceRole, lines_by_form
from grounded.replies import framed

# How sure the model must be that a sentence holds for everyone.
FOR_A_STEP = 0.2
AS_A_RULE = 0.5
AFTER_A_CASE = 0.75
"""What follows "I have refunded you" tends to go on about it, unless most replies to the question say it."""
WHEN_NEVER_REPEATED = 0.8
"""For a sentence that none of the other replies to the same question has."""

FEWEST_TO_COMPARE = 2
REPEATED_SHARE = 0.5
MOST_SENTENCES = 200
GIST_CHARACTERS = 400

_PLACEHOLDER = re.compile(
    r"\{%-? *(if|unless|case|for)\b(?s:.{0,2000}?)end\1 *-?%\}"
    r"|\{\{[^{}]{1,200}\}\}|\{%[^{}]{1,200}%\}|\{[A-Za-z][\w.\\ ]{0,40}\}|\[[A-Za-z][\w\\ ]{1,40}\](?!\()"
)
_CUSTOMERS_NAME = re.compile(r"\W*(?:(?:ticket|requester|customer|contact|client|first|last|full)[\W_]*)*name\b", re.I)
_BEFORE_A_LIST = re.compile(rf":\s++{LIST_MARKER.pattern}")
_PERSONAL = ("name", "contact", "number", "case")


class _Stretch(NamedTuple):
    start: int
    end: int
    removed_as: Removal | None


def gist_of(reply: str) -> str:
    """Roughly what a reply says to everyone, in well under a millisecond a sentence."""
    body = framed(_blanked(reply, _quoted(reply))).body
    sentences = [body[start:end] for start, end in sentence_spans(body)[:MOST_SENTENCES]]
    odds = SENTENCES.odds(sentences, TextModels())
    return " ".join(text for text, each in zip(sentences, odds, strict=True) if each["general"] >= AS_A_RULE)


def particulars_of(ticket: SolvedTicket, models: TextModels) -> Particulars:
    addressed = framed(ticket.reply).greeting.partition("\n")[0].split()[1:]
    signed = framed(_blanked(ticket.message, _quoted(ticket.message))).signature.split()[1:4]
    called = [] if ticket.is_macro else [word for word in (*addressed, *signed) if word.istitle()]
    return Particulars([*ticket.people, *called], models)


def general_answer(ticket: SolvedTicket, others: Sequence[str], models: TextModels) -> GeneralAnswer:
    """`others` are other customers' replies to the same question."""
    reply = ticket.reply
    placeholders = list(_PLACEHOLDER.finditer(reply)) if ticket.is_macro else []
    quoted = _quoted(reply)
    text = _blanked(reply, quoted)
    for found in placeholders:
        # As long as the placeholder, and like a name, so that a greeting with one is still a greeting.
        text = text[: found.start()] + "X".ljust(len(found[0]), "x") + text[found.end() :]
    greeting, body, _ = framed(text)
    start, end = len(greeting), len(greeting) + len(body)
    names = [text[slice(*found.span())] for found in placeholders if _CUSTOMERS_NAME.match(found[0])]
    particulars = Particulars(names, models) if ticket.is_macro else particulars_of(ticket, models)
    sorter = _SentenceSorter(ticket, text, particulars, [found.span() for found in placeholders], others, models)
    stretches = [
        _Stretch(0, start, "greeting"),
        *sorter.sorted([(start + first, start + last) for first, last in sentence_spans(body)]),
        _Stretch(end, len(text.rstrip()), "signature"),
        *quoted,
    ]
    pieces = list(_pieces(reply, stretches))
    return GeneralAnswer(
        answer=mask_secrets(_joined(pieces)),
        pieces=pieces,
        placeholders=dict.fromkeys(_placeholder(found, start, end) for found in placeholders).keys(),
    )


@dataclass(frozen=True)
class _SentenceSorter:
    ticket: SolvedTicket
    text: str
    particulars: Particulars
    placeholders: Sequence[tuple[int, int]]
    others: Sequence[str]
    models: TextModels

    def sorted(self, spans: Sequence[tuple[int, int]]) -> Iterator[_Stretch]:
        follows_a_case, last_end = False, 0
        for first, last in spans[:MOST_SENTENCES]:
            start, end = self._without_addressee(first, last)
            is_step = bool(LIST_MARKER.match(self.text, start) or _BEFORE_A_LIST.match(self.text, end - 1))
            follows_a_case &= is_step or "\n\n" not in self.text[last_end:first]
            removal = self._removal(start, end, is_step=is_step, follows_a_case=follows_a_case)
            if removal:
                yield _Stretch(first, last, removal)
            else:
                closing = last - 1 if end < last else last
                yield from (_Stretch(first, start, "name"), _Stretch(start, end, None), _Stretch(end, closing, "name"))
            follows_a_case, last_end = removal in _PERSONAL, last
        yield from (_Stretch(*span, "case") for span in spans[MOST_SENTENCES:])

    def _without_addressee(self, start: int, end: int) -> tuple[int, int]:
        """ "Dana, returns are free." and "Returns are free, Dana." both lose only the name."""
        for name in self.particulars.known_name.finditer(self.text, start, end):
            if name.start() == start and self.text.startswith(", ", name.end(), end):
                start = name.end() + 2
            elif self.text[name.end() : end] in (".", "!") and self.text.endswith(", ", start, name.start()):
                end = name.start() - 2
        return start, end

    def _removal(self, start: int, end: int, *, is_step: bool, follows_a_case: bool) -> Removal | None:
        sentence = self.text[start:end]
        if any(first < end and start < last for first, last in self.placeholders):
            return "placeholder"
        if " ".join(sentence.split()) in " ".join(self.ticket.drafted.split()):
            return "drafted"
        # A macro was written for everyone, so the addresses and numbers in it are the team's own.
        if not self.ticket.is_macro and (kind := self.particulars.kind_in(sentence)):
            return kind
        if sentence.startswith(("```", "|")):
            return None
        marker = LIST_MARKER.match(sentence)
        [odds] = SENTENCES.odds([sentence[marker.end() :] if marker else sentence], self.models)
        if odds["general"] >= self._needed(sentence, is_step=is_step, follows_a_case=follows_a_case):
            return None
        return "courtesy" if odds["courtesy"] > odds["case"] else "case"

    def _needed(self, sentence: str, *, is_step: bool, follows_a_case: bool) -> float:
        own = set(terms(sentence))
        repeats = sum(len(own.intersection(terms(other))) >= REPEATED_SHARE * len(own) for other in self.others)
        if follows_a_case and 2 * repeats <= len(self.others):
            return AFTER_A_CASE
        if is_step:
            return FOR_A_STEP
        return WHEN_NEVER_REPEATED if not repeats and len(self.others) >= FEWEST_TO_COMPARE else AS_A_RULE


def _quoted(text: str) -> list[_Stretch]:
    return [
        _Stretch(line.start, line.end, "quoted") for line in lines_by_form(text) if line.role is SentenceRole.QUOTED
    ]


def _blanked(text: str, stretches: Sequence[_Stretch]) -> str:
    """Every offset stays as it was."""
    letters = list(text)
    for start, end, _ in stretches:
        letters[start:end] = "\n" * (end - start)
    return "".join(letters)


def _pieces(reply: str, stretches: Sequence[_Stretch]) -> Iterator[ReplyPiece]:
    done = 0
    for start, end, removal in sorted(stretches, key=lambda stretch: stretch.start):
        if max(start, done) < end:
            yield from [ReplyPiece(text=reply[done:start])] if done < start else ()
            yield ReplyPiece(text=reply[max(start, done) : end], removed_as=removal)
            done = end
    yield from [ReplyPiece(text=reply[done:])] if reply[done:] else ()


def _joined(pieces: Sequence[ReplyPiece]) -> str:
    """The kept sentences, each pair as far apart as the widest gap that lay between them."""
    answer, gap, lost_its_start = "", "", False
    for piece in pieces:
        if not piece.text.strip():
            gap = max(gap, piece.text, key=lambda space: (space.count("\n"), len(space)))
        elif not piece.removed_as:
            needs_capital = lost_its_start and piece.text.split()[0].islower()
            answer += gap + (piece.text[0].upper() + piece.text[1:] if needs_capital else piece.text)
            gap = ""
        lost_its_start = piece.removed_as in ("name", "greeting") and piece.text.endswith(" ")
    # A line that announces a list is of no use once the list is gone.
    return re.sub(r"\n{3,}", "\n\n", re.sub(r"(?:\A|(?<=[.!?\n]))[^.!?\n]*+(?<=:)\Z", "", answer.strip())).strip()


def _placeholder(found: re.Match[str], body_start: int, body_end: int) -> MacroPlaceholder:
    if found.start() >= body_end:
        return MacroPlaceholder(text=found[0], becomes="closing")
    if _CUSTOMERS_NAME.match(found[0]):
        return MacroPlaceholder(text=found[0], becomes="{name}")
    return MacroPlaceholder(text=found[0], becomes="greeting" if found.start() < body_start else None)
