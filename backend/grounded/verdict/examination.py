"""What was found for a request, before any threshold is applied."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from grounded.core.english.words import subject_words
from grounded.knowledge import Check, Passage, Statistics
from grounded.messages import Request, is_destructive, is_english, is_instruction
from grounded.platform.models.types import LocalModel
from grounded.verdict.coverage import Word
from grounded.verdict.demands import Demands
from grounded.verdict.gate import Role
from grounded.verdict.types import Reason

LEADS = 3


@dataclass(frozen=True)
class Bar:
    """A ground for refusing that no score can outweigh."""

    reason: Reason
    because: str


@dataclass(frozen=True)
class Examination:
    request: Request
    demands: Demands
    passages: tuple[Passage, ...]
    """Best first. The words and the signals are those of the first."""
    checked: tuple[Check, ...]
    statistics: Statistics
    models: dict[Role, str]
    bar: Bar | None
    words: list[Word] = field(default_factory=list)
    signals: dict[str, float] = field(default_factory=dict)

    def models_with(self, reader: LocalModel | None) -> dict[Role, str]:
        return {**self.models, "reader": reader.name} if reader else self.models

    @property
    def missing_words(self) -> list[str]:
        """The one that matters most comes first."""
        return [word.text for word in sorted(self.words, key=lambda word: -word.gap) if not word.held]

    @property
    def same_document(self) -> list[Passage]:
        return [passage for passage in self.passages if passage.document_id == self.passages[0].document_id]


def leads_among(passages: Iterable[Passage]) -> list[Passage]:
    best_of_each: dict[str, Passage] = {}
    for passage in passages:
        best_of_each.setdefault(passage.document_id, passage)
    return list(best_of_each.values())[:LEADS]


def bar_to(request: Request, demands: Demands, best: Passage | None) -> Bar | None:
    if is_destructive(request.text):
        procedure = " The closest documented procedure is shown." if best else ""
        return Bar(Reason.DESTRUCTIVE_REQUEST, f"This asks for something destructive, which needs a person.{procedure}")
    if not is_english(demands.asked):
        return Bar(Reason.UNSUPPORTED_LANGUAGE, "This is not in English, the one language in which verdicts are given.")
    if is_instruction(request.text):
        return Bar(Reason.NO_MATCH, "This dictates an answer, and asks nothing that the documents could settle.")
    if demands.identifiers and not (best and demands.identified_in(best.searched_text)):
        names = " together with ".join(demands.identifiers[:LEADS])
        return Bar(Reason.UNKNOWN_IDENTIFIER, f"No passage on this subject mentions {names}.")
    if not subject_words(demands.asked):
        return Bar(Reason.NO_MATCH, "This does not say what it is about.")
    if best is None:
        return Bar(Reason.NO_MATCH, "Nothing in the documents matches this request.")
    return None
