"""Fits the shipped gates, on collections that no model was trained on."""

import logging
import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from grounded.app.settings import Settings
from grounded.app.wiring import open_workspace
from grounded.core.callers import COMMAND_LINE
from grounded.evaluation.calibration import marked_among
from grounded.evaluation.fitting import TARGETS, LabelledMessage, Targets, fit_gate, labelled
from grounded.evaluation.training.articles import Article
from grounded.evaluation.training.folders import Folders
from grounded.evaluation.training.marked import text_of
from grounded.evaluation.training.tickets import JudgedRequest, key_of
from grounded.knowledge import Passage
from grounded.platform.models.roles import LocalModels
from grounded.verdict import WORD_SIGNALS, Gate, SplitPassage, signals_given_by

TARGETS_WITH_NO_MODEL: Targets = {"strict": 0.03, "balanced": 0.08, "lenient": 0.15}
"""At the usual ones, keywords alone would refuse even a question whose every word is in one passage."""
TARGETS_WITH_READER: Targets = {"strict": 0.01, "balanced": 0.02, "lenient": 0.08}
"""The reader learned from examples like these, so it errs several times as often on people's own words."""
WITHHELD = 0.25
"""The share of articles that are left out, so that their questions meet only their siblings."""

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Asked:
    text: str
    covered: bool
    answers: Callable[[Passage], bool | None]


@dataclass(frozen=True)
class Collection:
    name: str
    documents: Mapping[str, str]
    asked: Sequence[Asked]


def fit_gates(folders: Folders, settings: Settings, models: LocalModels) -> Iterator[Gate]:
    """One for each set of models that can be switched on.

    The tickets and the similar articles were written so that words mislead. Without a reader nothing tells their
    answers from their near misses, and a gate fitted on them would refuse everything. It gets the everyday questions.
    """
    everyday, hard = list(everyday_collections(folders)), list(hard_collections(folders))
    read = [read_with(collection, settings, models) for collection in (*everyday, *hard)]
    yield from (fit_without(read, roles) for roles in ((), ("reranker",)))
    yield from (fit_without(read[: len(everyday)], roles) for roles in (("reader",), ("reranker", "reader")))
    yield fit_without([read_with(collection, settings, LocalModels()) for collection in everyday], ())


def fit_without(read: Sequence[Sequence[LabelledMessage]], left_out: Sequence[str]) -> Gate:
    """The reranker only orders the passages that are read, so one reading serves with it and without."""
    models = {role: name for role, name in read[0][0].models.items() if role not in left_out}
    signals = signals_given_by(models)
    targets = TARGETS if models else TARGETS_WITH_NO_MODEL
    if "reader" in models:
        # The reader has weighed the words already.
        signals, targets = [signal for signal in signals if signal not in WORD_SIGNALS], TARGETS_WITH_READER
    return fit_gate([[replace(message, models=models) for message in some] for some in read], signals, targets)


def read_with(collection: Collection, settings: Settings, models: LocalModels) -> list[LabelledMessage]:
    log.info("Asking %d questions of %s", len(collection.asked), collection.name)
    with TemporaryDirectory() as scratch, open_workspace(settings.apart(Path(scratch)), models=models) as workspace:
        workspace.library.upload({path: text.encode() for path, text in collection.documents.items()}, COMMAND_LINE)
        decider = workspace.decider
        return [labelled(decider, each.text, each.answers, covered=each.covered) for each in collection.asked]


def everyday_collections(folders: Folders) -> Iterator[Collection]:
    for name, cases in folders.set_aside().questions().items():
        asked = [Asked(each.question, each.answerable, each.accepts) for each in marked_among(cases)]
        yield Collection(name, folders.manual(name), asked)


def hard_collections(folders: Folders) -> Iterator[Collection]:
    draw, articles = random.Random(0), dict[str, list[Article]]()
    for name, tickets in folders.set_aside().tickets().items():
        alone = [ticket for ticket in tickets if all(clause.need <= 1 for clause in ticket.message)]
        yield Collection(name, folders.manual(name), list(map(_of_ticket, alone)))
    for name, some in folders.set_aside().collections():
        articles.setdefault(name, []).extend(some)
    for name, some in articles.items():
        yield _of_articles(name, some, draw)


def _of_ticket(ticket: JudgedRequest) -> Asked:
    def answers(passage: Passage) -> bool | None:
        quoted = ticket.passages.get(key_of(passage))
        return None if quoted is None else bool(quoted)

    return Asked(text_of(ticket.message), any(ticket.passages.values()), answers)


def _of_articles(name: str, articles: Sequence[Article], draw: random.Random) -> Collection:
    documents, asked = dict[str, str](), list[Asked]()
    for number, article in enumerate(articles):
        filename, kept = f"{number}.md", draw.random() > WITHHELD
        documents |= {filename: article.markdown} if kept else {}
        questions = [(request.text, lines) for request, lines in article.answers if not request.context]
        near_misses = [(request.text, set[int]()) for request in article.near_misses if not request.context]
        chosen = [*draw.sample(questions, min(2 if kept else 4, len(questions))), *near_misses[: 1 if kept else 0]]
        asked += [
            Asked(text, kept and bool(lines), partial(_answers, filename, article, lines)) for text, lines in chosen
        ]
    return Collection(name, documents, asked)


def _answers(filename: str, article: Article, lines: set[int], passage: Passage) -> bool | None:
    """Another part of the right article may answer as well, so it is left unjudged."""
    return passage.filename == filename and (bool(article.quoted(SplitPassage.of(passage), lines)) or None)
