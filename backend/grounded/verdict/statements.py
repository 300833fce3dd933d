"""The sentences of a passage, each as a statement that can be compared with another document's."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from grounded.core.english.figures import figures_in
from grounded.core.english.negation import is_negative
from grounded.core.english.terms import terms
from grounded.core.markdown.markup import plain_text
from grounded.core.markdown.sentences import sentence_spans
from grounded.knowledge import Citation, Passage
from grounded.verdict.quoting import readable

LONGEST_SENTENCE = 400

_LIST_MARK = re.compile(r"^(?:[-*]|\d+\.) ")
_TABLE_HEADER = re.compile(r"^([^|\n]*\|.*)\n[ |:]*-[ |:-]*$", re.MULTILINE)


@dataclass(frozen=True)
class Statement:
    """Every answer is compared with dozens of these, so each property is worked out only when it is needed."""

    citation: Citation
    passage_terms: frozenset[str]

    @cached_property
    def text(self) -> str:
        """As plain text that stands alone."""
        return _LIST_MARK.sub("", plain_text(readable(self.citation), keep_links=False))

    @cached_property
    def terms(self) -> frozenset[str]:
        return frozenset(terms(f"{self.citation.columns} {self.citation.quote}")) - {"not"}

    @cached_property
    def heading_terms(self) -> frozenset[str]:
        return frozenset(terms(self.citation.heading))

    @cached_property
    def has_figure(self) -> bool:
        return any(not figure.is_idiom for figure in figures_in(_LIST_MARK.sub("", self.citation.quote)))

    @cached_property
    def is_negative(self) -> bool:
        return is_negative(self.citation.quote)

    @property
    def question(self) -> str:
        """The heading above it, when that is a question."""
        heading = self.citation.heading.rpartition(" > ")[2]
        return heading if heading.endswith("?") else ""

    def overlaps(self, quote: Citation) -> bool:
        own = self.citation
        return own.document_id == quote.document_id and own.start < quote.end and quote.start < own.end

    def shared_with(self, other: "Statement") -> float:
        """The share of the shorter one's terms that both have."""
        return len(self.terms & other.terms) / (min(len(self.terms), len(other.terms)) or 1)


def statements_in(passage: Passage) -> Iterator[Statement]:
    passage_terms = frozenset(terms(passage.searched_text))
    for start, end in sentence_spans(passage.text):
        sentence = passage.text[start:end]
        if len(sentence) > LONGEST_SENTENCE or sentence.startswith(("#", "```", "~~~")) or sentence.endswith("?"):
            continue
        headers = _TABLE_HEADER.findall(passage.text, 0, start) or [passage.columns]
        citation = passage.cite(start, end).model_copy(update={"columns": headers[-1] if "|" in sentence else ""})
        yield Statement(citation, passage_terms)
