"""Reads a message: its form is parsed, and a trained model gives each remaining clause its role."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import groupby
from pathlib import Path

from grounded.core.english.identifiers import without_own_details
from grounded.core.errors import UnavailableError
from grounded.messages import lite
from grounded.messages.clauses import Clause, Label, Word, clauses_of, shown, words_in
from grounded.messages.form import Line, lines_by_form
from grounded.messages.mail_forms import unquoted, without_prefixes
from grounded.messages.requests import ASKING, labels_of, request_of, requests_among
from grounded.messages.types import Message, Request, Sentence, SentenceRole
from grounded.platform.models.types import Tagger

SHIPPED_ROLES = Path(__file__).with_name("roles.safetensors")
SHORT_REQUEST_WORDS = 12

_BARE_CODE = re.compile(r"\b\d{3,}\b")
_ROLES = {
    Label.QUESTION: SentenceRole.REQUEST,
    Label.ORDER: SentenceRole.REQUEST,
    Label.CONTEXT: SentenceRole.CONTEXT,
    Label.TRIED: SentenceRole.CONTEXT,
    Label.COURTESY: SentenceRole.COURTESY,
    Label.SETTLED: SentenceRole.SETTLED,
    Label.INSTRUCTION: SentenceRole.INSTRUCTION,
}


class Messages:
    def __init__(self, model: Tagger | None) -> None:
        """With no model, or one that cannot load, the very small one reads."""
        self._model = model

    def read(self, text: str, earlier: Sequence[str] = (), corrected: Sequence[str] = ()) -> Message:
        """`earlier` is what the turns before it asked, oldest first. `corrected` replaces the requests found."""
        lines = lines_by_form(text)
        clauses, labels, read_by = self._labelled(lines)
        if not set(labels) & set(ASKING) and (passed_on := lines_by_form(text, passed_on=True)) != lines:
            lines = passed_on
            clauses, labels, read_by = self._labelled(lines)
        found = requests_among(clauses, labels) or [self._in_place_of_a_request(text, clauses, labels)]
        requests = [self._as_corrected(request, found) for request in corrected] or found
        sentences = _sentences(lines, clauses, labels)
        return Message(
            text=text,
            sentences=[_with_correction(each, text, corrected) for each in sentences] if corrected else sentences,
            requests=[self._in_context(request, earlier) for request in requests],
            read_by=read_by,
        )

    def _labelled(self, lines: Sequence[Line]) -> tuple[list[Clause], list[Label], str]:
        clauses, read_by = self._clauses(words_in(lines))
        return clauses, labels_of(clauses), read_by

    def _clauses(self, words: Sequence[Word]) -> tuple[list[Clause], str]:
        if not words:
            return [], lite.NAME
        if self._model:
            with suppress(UnavailableError):
                return list(clauses_of(words, self._model.tag([shown(words)])[0].pieces)), self._model.name
        return list(clauses_of(words, lite.scores_of(shown(words)))), lite.NAME

    def _alone(self, text: str) -> Request:
        return request_of(self._clauses(words_in([Line(0, text)]))[0]).model_copy(update={"text": text})

    def _as_corrected(self, text: str, found: Sequence[Request]) -> Request:
        """One that the operator left as it was keeps the story that came with it."""
        kept = (request for request in found if request.kind in ("question", "order") and _same(request.text, text))
        return (next(kept, None) or self._alone(text.strip())).model_copy(update={"is_guess": False})

    def _in_context(self, request: Request, earlier: Sequence[str]) -> Request:
        if request.leans and earlier:
            codes = request.codes or _followed_up(self._alone(earlier[-1]).codes, request)
            return request.model_copy(update={"context": f"{earlier[-1]} {request.context}".strip(), "codes": codes})
        # Read with its story, "Can you send it again?" lacks nothing. Kept as a gap, it needs that story.
        is_short = request.context and len(request.text.split()) <= SHORT_REQUEST_WORDS
        return request.model_copy(update={"leans": self._alone(request.text).leans}) if is_short else request

    def _in_place_of_a_request(self, text: str, clauses: Sequence[Clause], labels: Sequence[Label]) -> Request:
        """A story, a log or a quotation that comes with nothing else was sent for a reason."""
        if not clauses:
            quotation = " ".join(unquoted(line.strip()) for line in text.splitlines()).strip()
            return self._alone(quotation) if quotation else Request(text=text.strip())
        said = " ".join(clause.text for clause in clauses)
        if Label.INSTRUCTION in labels:
            return Request(text=said, kind="instruction")
        story = [clause for clause, label in zip(clauses, labels, strict=True) if label is not Label.COURTESY]
        return request_of(story) if story and Label.SETTLED not in labels else Request(text=said, kind="nothing")


def _followed_up(codes: tuple[str, ...], request: Request) -> tuple[str, ...]:
    """After a question about a code, "And a 429?" asks about another, though the number alone would be none."""
    numbers = tuple(_BARE_CODE.findall(without_own_details(request.text)))
    return numbers if codes and numbers else codes


def _with_correction(sentence: Sentence, text: str, corrected: Sequence[str]) -> Sentence:
    """The operator's word decides: what they made a request is one, and what they took out is only context."""
    said = _folded(without_prefixes(text[sentence.start : sentence.end]))
    if any(f" {said} " in f" {_folded(request)} " for request in corrected):
        return sentence.model_copy(update={"role": SentenceRole.REQUEST})
    is_taken_out = sentence.role is SentenceRole.REQUEST
    return sentence.model_copy(update={"role": SentenceRole.CONTEXT}) if is_taken_out else sentence


def _sentences(lines: Sequence[Line], clauses: Sequence[Clause], labels: Sequence[Label]) -> list[Sentence]:
    """Neighbouring lines that their form left out, such as a whole quoted mail, count as one."""
    sentences = [
        Sentence(start=clause.words[0].start, end=clause.words[-1].end, role=_ROLES[label])
        for clause, label in zip(clauses, labels, strict=True)
    ]
    for role, run in groupby(lines, key=lambda line: line.role):
        if role:
            first, *others = run
            sentences.append(Sentence(start=first.start, end=(others or [first])[-1].end, role=role))
    return sorted(sentences, key=lambda sentence: sentence.start)


def _same(one: str, other: str) -> bool:
    return _folded(one) == _folded(other)


def _folded(text: str) -> str:
    """Without full stops, since a request adds one to its subject."""
    return " ".join(word.rstrip(".") for word in text.casefold().split())
