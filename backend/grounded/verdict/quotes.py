"""Picks the sentences that answer, with the steps and the exceptions that belong to them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from grounded.domain.documents import without_markup
from grounded.domain.evidence import Citation, StoredChunk
from grounded.text.blocks import BlockKind, blocks
from grounded.text.sentences import spans_of
from grounded.verdict.identifiers import holds
from grounded.verdict.intent import addresses_a_model

WORD_BUDGET = 75
"""Further sentences are added only within this. The best one and what belongs to it are quoted whole."""
NEARLY_AS_GOOD = 0.3
LATER_PASSAGE_PENALTY = 0.05

_QUALIFIES = re.compile(
    r"\W*(?:however|but|except|unless|otherwise|note|only|instead|after (?:that|this|the)|if (?:not|you)|in that case"
    r"|this|that|these|it|they|then|yes|no)\b",
    re.IGNORECASE,
)
_LEANS_BACK = re.compile(r"\W*(?:however|but|otherwise|instead|this|that|these|it|they|then)\b", re.IGNORECASE)
_STEP = re.compile(r"\d{1,3}[.)]\s")


@dataclass(frozen=True, slots=True)
class Sentence:
    """A sentence, a list item, a table row or a block of code. Its offsets count from the start of its passage."""

    passage: StoredChunk
    start: int
    end: int
    kind: BlockKind
    block_start: int

    @property
    def text(self) -> str:
        return without_markup(self.passage.text[self.start : self.end])

    @property
    def is_step(self) -> bool:
        return bool(_STEP.match(self.passage.text, self.block_start))


def sentences_of(passage: StoredChunk) -> list[Sentence]:
    return [sentence for sentence in _all_sentences(passage) if not addresses_a_model(sentence.text)]


def sentences_about(passage: StoredChunk, identifiers: Sequence[str]) -> list[Sentence]:
    """When a row or an item is about one of the identifiers, the others are about something else."""
    sentences = sentences_of(passage)
    entries = [sentence for sentence in sentences if sentence.kind in ("row", "item") and not sentence.is_step]
    named = {entry.block_start for entry in entries if any(holds(entry.text, name) for name in identifiers)}
    others = {entry.block_start for entry in entries} - named if named else set()
    return [sentence for sentence in sentences if sentence.block_start not in others]


def evidence_text(passage: StoredChunk) -> str:
    """The passage as it is judged: a sentence planted for a model is no evidence."""
    text = passage.searched_text
    for sentence in _all_sentences(passage):
        if addresses_a_model(sentence.text):
            text = text.replace(sentence.text, "")
    return text


def _all_sentences(passage: StoredChunk) -> list[Sentence]:
    return [
        Sentence(passage, start, end, block.kind, block.start)
        for block in blocks(passage.text)
        if block.kind != "rule"
        for start, end in spans_of(block, passage.text)
    ]


def quotes(passages: Sequence[Sequence[Sentence]], scores: Sequence[Sequence[float]]) -> list[Citation]:
    """Takes the sentences of one document's best passages, best passage first, and how well each matches."""
    ranked = sorted(
        (-(score - LATER_PASSAGE_PENALTY * rank), rank, place)
        for rank, row in enumerate(scores)
        for place, score in enumerate(row)
    )
    chosen: dict[int, Sentence] = {}
    words = 0
    for negated_score, rank, place in ranked:
        if negated_score > ranked[0][0] + NEARLY_AS_GOOD:
            break
        # Passages overlap, and articles repeat themselves.
        said = {sentence.text for sentence in chosen.values()}
        if passages[rank][place].text in said:
            continue
        new = {_offset(other): other for other in _belonging(passages[rank], place) if _offset(other) not in chosen}
        length = sum(len(sentence.text.split()) for sentence in new.values())
        if not chosen or words + length <= WORD_BUDGET:
            chosen |= new
            words += length
    return _runs([chosen[offset] for offset in sorted(chosen)]) if chosen else []


def _offset(sentence: Sentence) -> int:
    return sentence.passage.start + sentence.start


def _belonging(sentences: Sequence[Sentence], place: int) -> Sequence[Sentence]:
    first = last = place
    while first > 0 and _needs(sentences[first], before=sentences[first - 1]):
        first -= 1
    while last + 1 < len(sentences) and _completes(sentences[last + 1], sentences[first : last + 1]):
        last += 1
    return [*_introduction(sentences, first), *sentences[first : last + 1]]


def _introduction(sentences: Sequence[Sentence], place: int) -> list[Sentence]:
    """The line above a list, without which an item may say the opposite of what it means."""
    if sentences[place].kind != "item":
        return []
    above = [sentence for sentence in sentences[:place] if sentence.kind != "item"][-1:]
    return [sentence for sentence in above if sentence.text.endswith(":")]


def _needs(sentence: Sentence, before: Sentence) -> bool:
    if sentence.is_step and before.is_step:
        return True
    if sentence.kind == "code" or sentence.is_step:
        return before.text.endswith(":")
    return before.block_start == sentence.block_start and bool(_LEANS_BACK.match(sentence.text))


def _completes(sentence: Sentence, quoted: Sequence[Sentence]) -> bool:
    last = quoted[-1]
    if last.text.endswith((":", "?")) or (sentence.is_step and any(earlier.is_step for earlier in quoted)):
        return True
    announced = any(earlier.text.endswith(":") for earlier in quoted)
    if sentence.kind in ("item", "row") and sentence.kind == last.kind and announced:
        return True
    return sentence.kind == "code" or (sentence.kind == "paragraph" and bool(_QUALIFIES.match(sentence.text)))


def _runs(sentences: Sequence[Sentence]) -> list[Citation]:
    """Neighbouring sentences become one quote."""
    first, *others = sentences
    start, end = first.start, first.end
    for place, sentence in enumerate(others):
        between = first.passage.text[end : sentence.start]
        if sentence.passage is not first.passage or any(character.isalnum() for character in between):
            return [first.passage.cite(start, end), *_runs(others[place:])]
        end = sentence.end
    return [first.passage.cite(start, end)]
