"""What has been shown of one answer, and so what is still owed."""

from collections.abc import Iterator, Sequence
from typing import Literal

from grounded.core.markdown.labels import labelled
from grounded.knowledge import Citation
from grounded.replies.types import DroppedSentence, Token, Wording
from grounded.replies.wording.completeness import conveys, without_copied_start
from grounded.replies.wording.review import Review
from grounded.verdict import quoted, readable

PARAGRAPH = "\n\n"


class ShownAnswer:
    def __init__(self) -> None:
        self._worded: list[str] = []
        self._quoted: set[int] = set()
        self._dropped: list[DroppedSentence] = []
        self._notices: list[str] = []
        self._at_start_of_part = True

    def show(self, review: Review) -> Iterator[Token]:
        """Small models repeat themselves; the operator reads each sentence once."""
        if review.text and review.text not in self._worded:
            gap = PARAGRAPH if self._at_start_of_part else review.gap
            token = self._token(labelled(review.text, review.numbers), gap)
            self._worded.append(review.text)
            self._at_start_of_part = False
            yield token

    def drop(self, review: Review) -> None:
        self._dropped.append(DroppedSentence(text=review.text, reason=review.verification.reason))
        # The reason may repeat the model's words, so it stays in the details.
        self.note("A sentence that the cited passages do not support was dropped, so the documents are quoted.")

    def quote(self, citations: Sequence[Citation]) -> Iterator[Token]:
        """Ends a part of the answer with those of the quotes that have not been shown yet."""
        for citation in citations:
            if citation.number not in self._quoted:
                yield self._token(quoted(citation), PARAGRAPH)
                self._quoted.add(citation.number)
        self._at_start_of_part = True

    def note(self, notice: str | None) -> None:
        if notice and notice not in self._notices:
            self._notices.append(notice)

    def owed(self, citations: Sequence[Citation], question: str) -> list[Citation]:
        """The citations that have been neither quoted nor put in other words."""
        wording = PARAGRAPH.join(self._worded)
        return [
            citation
            for citation in citations
            if citation.number not in self._quoted and not (wording and conveys(wording, readable(citation), question))
        ]

    def rest_of(self, citation: Citation) -> Citation:
        rest = without_copied_start(citation.quote, PARAGRAPH.join(self._worded))
        return citation.model_copy(update={"quote": rest, "start": citation.end - len(rest)})

    def wording(self) -> Wording:
        by: Literal["model", "quote", "mixed"] = "quote"
        if self._worded:
            by = "mixed" if self._quoted else "model"
        return Wording(by=by, notice=" ".join(self._notices) or None, dropped=tuple(self._dropped))

    def _token(self, text: str, gap: str) -> Token:
        return Token(text=gap + text if self._worded or self._quoted else text)
