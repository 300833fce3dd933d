"""The reply that an operator sends: clean text, with no labels and nothing from an internal document."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from grounded.core.excerpts import excerpt
from grounded.core.markdown.labels import without_labels
from grounded.core.markdown.markup import followable
from grounded.knowledge import Citation
from grounded.replies.parts import Parts, placed
from grounded.replies.prose import Addresses, clean, numbered, prose
from grounded.replies.topics import topic_of
from grounded.replies.types import PLACEHOLDER, DraftPart, DraftSource, PartKind, Template
from grounded.verdict import Decision, Part, Reason

_NO_NAME = re.compile(r"[ ,]{0,9}\{name\}")


@dataclass(frozen=True)
class Drafter:
    template: Template
    addresses: Addresses = lambda _: None

    def draft(self, decision: Decision, worded: str | None = None, name: str = "") -> Parts:
        """Each answer in the documents' words, or in the model's checked ones, and a line for what is left open."""
        asked = [part for part in decision.parts if part.reason is not Reason.NOTHING_ASKED]
        if not asked:
            return ()
        topics = {part.question: topic_of(decision, part.question) for part in asked}
        headings = topics if len(asked) > 1 else {}
        answers = [(part, sendable(c for c in decision.citations if c.number in part.citations)) for part in asked]
        # A model that has read an internal passage may echo it in any sentence, whatever the sentence's label.
        if worded and sendable(decision.citations):
            body = [self._worded(worded, decision.citations, [part.question for part, cited in answers if cited])]
        else:
            body = list(self._quoted(answers, headings))
        for part in asked:
            if part.reason is Reason.DESTRUCTIVE_REQUEST and (steps := sendable(part.likely)):
                body.append(self.answer("likely", steps, part.question, topic=headings.get(part.question, "")))
        greeting = _filled(self.template.greeting, name) if name else _NO_NAME.sub("", self.template.greeting).strip()
        opening, closing = (
            DraftPart(kind="greeting", text=greeting),
            DraftPart(kind="closing", text=self.template.closing),
        )
        parts = tuple(part for part in (opening, *body, closing) if part.text)
        for part, citations in answers:
            if not citations:
                parts = placed(parts, self.holding(part.question, topics[part.question]))
        return parts

    def answer(
        self,
        kind: PartKind,
        citations: Sequence[Citation],
        request: str | None,
        *,
        topic: str = "",
        linked: Collection[str | None] = (),
    ) -> DraftPart:
        """`linked` are the addresses that the draft gives already."""
        heading = topic and _filled(self.template.topic, topic)
        quotes = numbered(_paragraphs(prose(citation, request or "", self.addresses) for citation in citations))
        text = _paragraphs([heading, quotes, self._links(c for c in citations if c.url not in linked)])
        return DraftPart(kind=kind, text=text, request=request, sources=_sources(citations))

    def holding(self, request: str, topic: str = "") -> DraftPart:
        text = _filled(self.template.handed_off, topic or excerpt(request))
        return DraftPart(kind="holding", text=text, request=request)

    def _quoted(self, answers: Sequence[tuple[Part, list[Citation]]], topics: Mapping[str, str]) -> Iterator[DraftPart]:
        said: dict[int, str | None] = {}
        for part, citations in answers:
            if new := [citation for citation in citations if citation.number not in said]:
                yield self.answer(
                    "answer", new, part.question, topic=topics.get(part.question, ""), linked=said.values()
                )
                said |= {citation.number: citation.url for citation in new}

    def _worded(self, worded: str, citations: Sequence[Citation], requests: Sequence[str]) -> DraftPart:
        evidence = "\n".join(citation.quote for citation in citations)
        text = _paragraphs([numbered(clean(without_labels(worded, evidence))), self._links(citations)])
        return DraftPart(kind="answer", text=text, sources=_sources(citations)).standing_for(requests)

    def _links(self, citations: Iterable[Citation]) -> str:
        addresses = dict.fromkeys(followable(citation.url, None) for citation in citations if citation.url)
        return "\n".join(_filled(self.template.link, address) for address in addresses if address).strip()


def sendable(citations: Iterable[Citation]) -> list[Citation]:
    """Nothing when any of the answer is internal: the rest might be the rule without its exception."""
    cited = list(citations)
    return [] if any(citation.internal for citation in cited) else cited


def _sources(citations: Iterable[Citation]) -> tuple[DraftSource, ...]:
    return tuple(dict.fromkeys(DraftSource(chunk_id=c.chunk_id, title=c.title, url=c.url) for c in citations))


def _filled(line: str, value: str) -> str:
    return PLACEHOLDER.sub(lambda _: value, line)


def _paragraphs(texts: Iterable[str]) -> str:
    return "\n\n".join(filter(None, texts))
