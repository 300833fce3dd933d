"""Searches for a request, has the best passages read, and says how likely each is to answer."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from grounded.core.batches import batched
from grounded.core.english.identifiers import holds
from grounded.core.english.terms import terms
from grounded.core.errors import UnavailableError
from grounded.knowledge import Audience, Check, Findings, Index, Passage, Query, Search
from grounded.messages import Request
from grounded.platform.models.roles import LocalModels
from grounded.verdict.gate import Gate, Gates, ModelRole
from grounded.verdict.readers import Reader, Reading, WordReader, reader_of
from grounded.verdict.signals import KeyWord, asked_in, key_words, signals_of, with_reading
from grounded.verdict.split_passage import SplitPassage

FOUND = 16
READ = 6
READ_AT_ONCE = 2
SUREST_READING = 3.5
"""In log-odds. The reader is trained never to be surer."""
FAINT = 0.1
"""A passage that is less likely to answer than this is no match."""
DIGITS = 4


@dataclass(frozen=True)
class Candidate:
    """A passage that has been read."""

    passage: Passage
    text: SplitPassage
    reading: Reading
    signals: dict[str, float]
    probability: float


@dataclass(frozen=True)
class Assessment:
    """What was found for a request, before any threshold is applied."""

    request: Request
    found: Sequence[Passage]
    """In the search's order."""
    words: Sequence[KeyWord]
    checked: tuple[Check, ...]
    models: dict[ModelRole, str]
    gate: Gate
    candidates: Sequence[Candidate] = ()
    """The likeliest first."""

    @property
    def ranked(self) -> list[Passage]:
        read = [candidate.passage for candidate in self.candidates]
        return [*read, *(passage for passage in self.found if passage not in read)]

    @property
    def probability(self) -> float:
        return self.candidates[0].probability if self.candidates else 0.0


class Judge:
    def __init__(self, index: Index, search: Search, models: LocalModels, gates: Gates) -> None:
        self._index = index
        self._search = search
        self._models = models
        self._gates = gates

    def assess(self, request: Request, audience: Audience, rerank: bool | None, *, fully: bool = False) -> Assessment:
        """Reading stops once more of it could change nothing, unless `fully`, which fitting a gate needs."""
        findings = self._find(request, audience, rerank)
        try:
            return self._weigh(request, audience, findings, reader_of(self._models.reader), fully)
        except UnavailableError as error:
            skipped = Check(name="reader", ran=False, looked_in=0, hits=0, note=str(error))
            findings = Findings(passages=findings.passages, checked=(*findings.checked, skipped))
            return self._weigh(request, audience, findings, WordReader(), fully)

    def _find(self, request: Request, audience: Audience, rerank: bool | None) -> Findings:
        """The request is searched for with its story and without, since the story may be about something else."""
        in_context = f"{request.text} {request.context}" if request.context else ""
        query = Query(in_context) if request.is_bare else Query(request.text, in_context, request.leans)
        wanted = (lambda text: names_codes(text, request)) if request.codes else None
        return self._search.find(query, audience=audience, count=FOUND, rerank=rerank, wanted=wanted)

    def _weigh(self, request: Request, audience: Audience, found: Findings, reader: Reader, fully: bool) -> Assessment:
        asked, models = asked_in(request), self._models_behind(found.checked, reader)
        words = key_words(asked, self._index.term_weights(terms(asked), audience))
        gate = self._gates.for_models(models)
        eligible = [passage for passage in found.passages[:READ] if names_codes(passage.searched_text, request)]
        unread = [(passage, signals_of(request, words, passage, found.passages)) for passage in eligible]
        candidates: list[Candidate] = []
        for some in batched(unread, READ_AT_ONCE):
            if not fully and _is_settled(candidates, (signals for _, signals in unread[len(candidates) :]), gate):
                break
            texts = [SplitPassage.of(passage) for passage, _ in some]
            for (passage, searched), text, reading in zip(some, texts, reader.read(request, texts), strict=True):
                signals = with_reading(searched, reading.answers)
                candidates.append(Candidate(passage, text, reading, signals, round(gate.probability(signals), DIGITS)))
        hits = sum(candidate.signals.get("reader", 0) > 0 for candidate in candidates)
        read = [Check(name="reader", ran=True, looked_in=len(candidates), hits=hits)] if reader.name else []
        ranked = sorted((each for each in candidates if each.text.quotables), key=lambda each: -each.probability)
        return Assessment(request, found.passages, words, (*found.checked, *read), models, gate, ranked)

    def _models_behind(self, checked: Iterable[Check], reader: Reader) -> dict[ModelRole, str]:
        embedder, reranker = self._models.embedder, self._models.reranker
        reranked = any(check.name == "rerank" and check.ran for check in checked)
        names: dict[ModelRole, str | None] = {
            "embedder": embedder.name if embedder else None,
            "reranker": reranker.name if reranker and reranked else None,
            "reader": reader.name,
        }
        return {role: name for role, name in names.items() if name}


def names_codes(text: str, request: Request) -> bool:
    """To a model one code is much like another, so this is checked exactly."""
    return all(holds(text, code) for code in request.codes)


def _is_settled(read: Sequence[Candidate], unread: Iterable[dict[str, float]], gate: Gate) -> bool:
    """Whether one passage surely answers, or no other could do better even if the reader were sure of it."""
    best = max((candidate.probability for candidate in read), default=0.0)
    could_reach = max(gate.probability(with_reading(signals, SUREST_READING)) for signals in unread)
    return best >= gate.thresholds["strict"] or could_reach < max(best, FAINT)
