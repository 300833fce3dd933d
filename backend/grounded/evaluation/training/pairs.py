"""Turns examples into requests beside passages. A request gets both labels, so that its style gives none away."""

import logging
import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

from grounded.evaluation.training.articles import Article
from grounded.evaluation.training.tickets import JudgedRequest, key_of
from grounded.knowledge import Chunk, TokenLimit, chunks_of, read_markdown
from grounded.messages import Request
from grounded.platform.models.types import Embedder
from grounded.verdict import SplitPassage, quotables_in

QUERIES_OF_AN_INTENT = 9
WRONG_PASSAGES = 2
NEAREST_WRONG = 2
"""An answered request is also shown beside one of this many nearest passages of other articles."""

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Pair:
    request: Request
    passage: SplitPassage
    answers: bool
    quoted: set[int] | None = None
    """The places of the sentences that answer, where they are known."""


def from_passages(rows: Sequence[Any], draw: random.Random) -> Iterator[Pair]:
    passages = [_split_passage(*row["passage"].partition("\n")[::2]) for row in rows]
    for row, passage in zip(rows, passages, strict=True):
        yield from (Pair(Request(text=text), passage, answers=True) for text in row["answers"])
        yield from (Pair(Request(text=text), passage, answers=False) for text in row["does_not_answer"])
        other = draw.randrange(len(rows))
        if row["answers"] and rows[other]["document"] != row["document"] and draw.random() < 0.4:
            yield Pair(Request(text=draw.choice(row["answers"])), passages[other], answers=False)


def from_tickets(
    tickets: Sequence[JudgedRequest], manual: Mapping[str, str], embedder: Embedder, draw: random.Random
) -> Iterator[Pair]:
    chunks = {key_of(chunk): chunk for path, text in manual.items() for chunk in _chunks(path, text, embedder)}
    if lost := {key for ticket in tickets for key in ticket.passages} - chunks.keys():
        log.warning("%d judged passages are not in their manual as it is read now, and are left out.", len(lost))
    for ticket in tickets:
        judged = [(chunks[key], quoted) for key, quoted in ticket.passages.items() if key in chunks]
        # The search's first choice is the one most likely to be mistaken for an answer.
        wrong = [(chunk, quoted) for chunk, quoted in judged if not quoted]
        chosen = wrong[:1] + draw.sample(wrong[1:], min(WRONG_PASSAGES - 1, len(wrong[1:])))
        for chunk, quoted in [*chosen, *((chunk, quoted) for chunk, quoted in judged if quoted)]:
            yield Pair(ticket.request, _passage_of(chunk), answers=bool(quoted), quoted=quoted or None)


def from_articles(
    articles: Sequence[Article], banking: Mapping[str, Sequence[str]], embedder: Embedder, draw: random.Random
) -> Iterator[Pair]:
    cut = [(article, passage) for article in articles for passage in _passages_of(article, embedder)]
    vectors = embedder.embed([passage.whole for _, passage in cut])

    def nearest_to(request: Request) -> list[tuple[Article, SplitPassage]]:
        searched = embedder.embed([f"{request.text} {request.context}"])[0]
        return [cut[at] for at in (-vectors @ searched).argsort()]

    for article in articles:
        queries = banking.get(article.intents[0], []) if article.intents else []
        asked = [
            (Request(text=text), set[int]()) for text in draw.sample(queries, min(QUERIES_OF_AN_INTENT, len(queries)))
        ]
        for request, lines in [*article.answers, *asked]:
            nearest = nearest_to(request)
            own = [passage for owner, passage in nearest if owner is article]
            sibling, wrong = draw.choice([each for each in nearest if article.is_apart_from(each[0])][:NEAREST_WRONG])
            right, quoted = max(((each, article.quoted(each, lines)) for each in own), key=lambda pair: len(pair[1]))
            request = _after_one_of(sibling, request, draw)
            yield Pair(request, right, answers=True, quoted=quoted or None)
            yield Pair(request, wrong, answers=False)
        for miss in article.near_misses:
            closest = next(passage for owner, passage in nearest_to(miss) if owner is article)
            yield Pair(_after_one_of(article, miss, draw), closest, answers=False)


def _after_one_of(article: Article, request: Request, draw: random.Random) -> Request:
    """Now and then the customer has also asked something else, whose answer must not vouch for this request."""
    if request.context or not article.answers or draw.random() > 0.12:
        return request
    return Request(text=request.text, context=draw.choice(article.answers)[0].text)


def _passages_of(article: Article, embedder: Embedder) -> list[SplitPassage]:
    return list(map(_passage_of, _chunks(article.title, article.markdown, embedder)))


def _passage_of(chunk: Chunk) -> SplitPassage:
    return _split_passage(chunk.heading, chunk.text, chunk.columns)


def _chunks(path: str, markdown: str, embedder: Embedder) -> list[Chunk]:
    extract = read_markdown(markdown)
    limit = TokenLimit(embedder.max_tokens, embedder.count_tokens)
    return chunks_of(extract, extract.title or PurePath(path).stem, limit)


def _split_passage(heading: str, text: str, columns: str = "") -> SplitPassage:
    return SplitPassage(heading, tuple(quotables_in(text, columns)))
