"""Whether some evidence supports a claim."""

import math
from collections.abc import Iterator

import numpy as np

from grounded.core.english.courtesy import stated_part
from grounded.core.english.figures import respelled
from grounded.core.english.terms import terms, words
from grounded.core.english.yes_no import Opening, as_statement, opening_of
from grounded.core.errors import UnavailableError
from grounded.core.markdown.labels import without_labels
from grounded.core.markdown.markup import plain_text
from grounded.core.markdown.sentences import sentence_spans
from grounded.platform.models.types import PairClassifier
from grounded.replies.claims.cited_text import CitedText, content_weights
from grounded.replies.claims.literals import invented, is_code_block
from grounded.replies.claims.misreadings import changes_polarity, misread_figure
from grounded.replies.types import Verification

# The entailment model must be this sure, in log odds, and surer for each word that the claim adds to the sentence
# most like it, beyond about two. docs/wording.md says what these were tuned on.
LEAST_ODDS = 0.5
ODDS_PER_ADDED_WEIGHT = 0.25
FREE_ADDED_WEIGHT = 5.0

STRICT_RULE = (
    "The entailment model is unavailable, so the strict rule applied: every content word must be in the evidence."
)
NO_FACT = Verification(supported=True, score=1, reason="It states no fact.")
COPIED = Verification(supported=True, score=1, reason="The evidence says so in the same words.")


class ClaimChecker:
    def __init__(self, entailment: PairClassifier | None) -> None:
        self._entailment = entailment

    def is_strict(self) -> bool:
        """Loads the model to find out."""
        return self._model() is None

    def verify(self, claim: str, evidence: str, question: str = "") -> Verification:
        result = self.check(without_labels(claim, evidence), CitedText(evidence), question)
        return result.model_copy(update={"reason": f"{result.reason} {STRICT_RULE}"}) if self.is_strict() else result

    def check(self, claim: str, evidence: CitedText, question: str) -> Verification:
        """A claim of several sentences is as good as its worst."""
        opening = opening_of(claim)
        if opening and not (opening.rest or opening.may_be_courtesy or opening.answers(question)):
            return _unsupported("A bare yes or no means nothing without a question that asks for one.")
        passed = []
        for start, end in sentence_spans(claim):
            for result in self._results(claim[start:end], evidence, question):
                if not result.supported:
                    return result
                passed.append(result)
        return min(passed, key=lambda result: result.score, default=NO_FACT)

    def _results(self, sentence: str, evidence: CitedText, question: str) -> Iterator[Verification]:
        """One for each fact in the sentence, the cheapest check first."""
        prose = "" if is_code_block(sentence) else stated_part(_as_read(sentence))
        opening = opening_of(prose)
        if opening:
            prose = stated_part(opening.rest)
        if literal := next(invented(sentence, prose, evidence), None):
            yield _unsupported(f"“{literal}” is not in the evidence.")
        if is_code_block(sentence):
            yield COPIED
        if words(prose):
            yield self._check_statement(respelled(prose, evidence.figures), evidence)
        if opening and opening.answers(question):
            yield self._check_yes_or_no(opening, question, evidence)

    def _check_statement(self, statement: str, evidence: CitedText) -> Verification:
        if evidence.says(statement):
            return COPIED
        weights = content_weights(statement)
        window = evidence.window(weights)
        if fault := misread_figure(statement, window):
            return _unsupported(fault)
        model = self._model()
        if model is None or not evidence.sentences:
            return _check_strictly(statement, evidence)
        odds = _log_odds(model, window, statement)
        added = window.added_weight(weights)
        margin = odds["entailment"] - LEAST_ODDS - ODDS_PER_ADDED_WEIGHT * max(added - FREE_ADDED_WEIGHT, 0)
        if margin >= 0:
            return _scored(margin, "It follows from the evidence.")
        contradicted = odds.get("contradiction", 0) > 0
        return _scored(margin, "The evidence contradicts it." if contradicted else "The evidence does not say so.")

    def _check_yes_or_no(self, opening: Opening, question: str, evidence: CitedText) -> Verification:
        word, label = ("yes", "entailment") if opening.affirms else ("no", "contradiction")
        statement = as_statement(question)
        if model := self._model():
            odds = _log_odds(model, evidence.window(content_weights(statement)), statement)
            if (margin := odds.get(label, 0) - LEAST_ODDS) >= 0:
                return _scored(margin, f"The evidence supports a {word}.")
        return _unsupported(f"The evidence does not support a {word} to the question.")

    def _model(self) -> PairClassifier | None:
        try:
            return self._entailment if self._entailment and "entailment" in self._entailment.labels else None
        except UnavailableError:
            return None


def _check_strictly(statement: str, evidence: CitedText) -> Verification:
    missing = content_weights(statement).keys() - evidence.terms
    if missing:
        word = next((word for word in words(statement) if missing.intersection(terms(word))), min(missing))
        return _unsupported(f"“{word}” is not in the evidence.")
    if changes_polarity(statement, evidence):
        return _unsupported("It adds or drops a negation.")
    return Verification(supported=True, score=1, reason="All its content words are in the evidence.")


def _as_read(sentence: str) -> str:
    """Struck-out text and an image's description are left out of plain text, but a reader would see them."""
    return plain_text(sentence.replace("~~", "").replace("![", "["), keep_links=False) or sentence


def _log_odds(model: PairClassifier, premise: CitedText, statement: str) -> dict[str, float]:
    """Of each label against the others."""
    logits = model.classify([(" ".join(premise.prose.split()), statement)])[0]
    return {
        label: float(logits[index] - np.logaddexp.reduce(np.delete(logits, index)))
        for index, label in enumerate(model.labels)
    }


def _scored(margin: float, reason: str) -> Verification:
    return Verification(supported=margin >= 0, score=(1 + math.tanh(margin / 2)) / 2, reason=reason)


def _unsupported(reason: str) -> Verification:
    return Verification(supported=False, score=0, reason=reason)
