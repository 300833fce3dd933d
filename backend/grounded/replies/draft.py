"""The reply that an operator sends: clean text, with no labels and nothing from an internal document."""

import re
from collections.abc import Iterable, Iterator, Sequence

from grounded.core.excerpts import excerpt
from grounded.core.markdown.labels import without_labels
from grounded.core.markdown.markup import followable, plain_text
from grounded.knowledge import Citation
from grounded.replies.types import PLACEHOLDER, Template
from grounded.verdict import Decision, Part, readable

_HEADING_LINE = re.compile(r"\A(?:#{1,6} .*\n+)+(?=\S)")


def draft(decision: Decision, template: Template, worded: str | None = None) -> str:
    """Each answer in the documents' words, or in the model's checked ones, and a line for each request left open."""
    answers = [(part, _sendable(part, decision.citations)) for part in decision.parts]
    # A model that has read an internal passage may echo it in any sentence, whatever the sentence's label.
    if worded and not any(citation.internal for citation in decision.citations):
        evidence = "\n".join(citation.quote for citation in decision.citations)
        body = [plain_text(without_labels(worded, evidence)), _links(decision.citations, template)]
    else:
        body = list(_quoted_answers(answers, template))
    body += [_filled(template.handed_off, excerpt(part.question)) for part, citations in answers if not citations]
    return _paragraphs([template.greeting, *body, template.closing])


def passage_text(citation: Citation, template: Template) -> str:
    """A passage that the operator picked, as paragraphs of a reply."""
    return _paragraphs([_prose(citation), _links([citation], template)])


def _sendable(part: Part, citations: Sequence[Citation]) -> list[Citation]:
    """Nothing when any of the answer is internal: the rest might be the rule without its exception."""
    cited = [citation for citation in citations if citation.number in part.citations]
    return [] if any(citation.internal for citation in cited) else cited


def _quoted_answers(answers: Sequence[tuple[Part, list[Citation]]], template: Template) -> Iterator[str]:
    said: set[int] = set()
    for part, citations in answers:
        if new := [citation for citation in citations if citation.number not in said]:
            said.update(part.citations)
            if len(answers) > 1:
                yield _filled(template.topic, excerpt(part.question))
            yield from map(_prose, new)
            yield _links(new, template)


def _prose(citation: Citation) -> str:
    return plain_text(_HEADING_LINE.sub("", readable(citation)), citation.url)


def _links(citations: Iterable[Citation], template: Template) -> str:
    addresses = dict.fromkeys(followable(citation.url, None) for citation in citations if citation.url)
    return "\n".join(_filled(template.link, address) for address in addresses if address).strip()


def _filled(line: str, value: str) -> str:
    return PLACEHOLDER.sub(lambda _: value, line)


def _paragraphs(texts: Iterable[str]) -> str:
    return "\n\n".join(filter(None, texts))
