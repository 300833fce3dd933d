"""Picks the sentences that answer, with the steps and the exceptions that belong to them."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from grounded.core.english.identifiers import holds
from grounded.core.english.terms import terms
from grounded.core.markdown.blocks import BlockKind, blocks
from grounded.core.markdown.sentences import spans_of
from grounded.knowledge import Citation, StoredChunk, without_markup
from grounded.messages import addresses_a_model

WORD_BUDGET = 85
"""Further sentences are added only within this. The best one and what belongs to it are quoted whole."""
NEARLY_AS_GOOD = 0.2
NEWS_WEIGHT = 0.3
NEXT_SENTENCE_PENALTY = 0.12
LATER_PASSAGE_PENALTY = 0.05
OTHER_SECTION_PENALTY = 0.12

_QUALIFIES = re.compile(
    r"\W*(?:however|but|except|unless|otherwise|note|only|instead|after (?:that|this|the)|if (?:not|you)|in that case"
    r"|this|that|these|it|they|then|yes|no)\b",
    re.IGNORECASE,
)
_LEANS_BACK = re.compile(r"\W*(?:however|but|otherwise|instead|this|that|these|it|they|then)\b", re.IGNORECASE)
_WORDS = re.compile(r"[^\W_]")
_STEP = re.compile(r"\d{1,3}[.)]\s")


@dataclass(frozen=True, slots=True)
class Sentence:
    """A sentence, a list item, a table row or a block of code. Its offsets count from the start of its passage."""

    passage: StoredChunk
    start: int
    end: int
    kind: BlockKind
    block_start: int
    columns: str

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


def _all_sentences(passage: StoredChunk) -> Iterator[Sentence]:
    """A table's header is no sentence. It goes with each of the rows below it."""
    columns = passage.columns
    for block, following in pairwise([*blocks(passage.text), None]):
        if block is None or block.kind == "rule":
            continue
        if block.kind == "row" and following and following.kind == "rule" and following.start <= block.end + 2:
            columns = passage.text[block.start : block.end]
            continue
        for start, end in spans_of(block, passage.text):
            yield Sentence(passage, start, end, block.kind, block.start, columns if block.kind == "row" else "")


def quotes(request: str, passages: Sequence[Sequence[Sentence]], matches: Sequence[Sequence[float]]) -> list[Citation]:
    """Takes the sentences of one document's best passages, best passage first, and how well each matches."""
    section = next((sentences[0].passage.heading for sentences in passages if sentences), "")
    ranked = sorted(
        (_distance(rank, sentences[place], section) - worth, rank, place)
        for rank, sentences in enumerate(passages)
        for place, worth in enumerate(_worth(request, sentences, matches[rank]))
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


def _distance(rank: int, sentence: Sentence, section: str) -> float:
    return LATER_PASSAGE_PENALTY * rank + OTHER_SECTION_PENALTY * (sentence.passage.heading != section)


def _worth(request: str, sentences: Sequence[Sentence], matches: Sequence[float]) -> Iterator[float]:
    """The best match may only echo the question. The answer says something new, and often comes just after."""
    before = -math.inf
    for sentence, match in zip(sentences, matches, strict=True):
        said = set(terms(sentence.text))
        news = said.difference(terms(f"{request} {sentence.passage.heading}"))
        worth = match + NEWS_WEIGHT * len(news) / max(len(said), 1)
        yield worth if sentence.kind == "row" else max(worth, before - NEXT_SENTENCE_PENALTY)
        before = worth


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
    end = first.end
    while others and others[0].passage is first.passage and not _WORDS.search(first.passage.text, end, others[0].start):
        end = others.pop(0).end
    citation = first.passage.cite(first.start, end).model_copy(update={"columns": first.columns})
    return [citation, *_runs(others)] if others else [citation]
