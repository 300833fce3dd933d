"""Whether some evidence supports a claim."""

import numpy as np

from grounded.domain.errors import UnavailableError
from grounded.domain.models import PairClassifier
from grounded.domain.wording import Verification
from grounded.text.markup import plain_text
from grounded.text.sentences import sentence_spans
from grounded.wording.courtesy import stated_part
from grounded.wording.evidence import Evidence, content_weights, coverage
from grounded.wording.labels import without_labels
from grounded.wording.literals import invented, is_code_block
from grounded.wording.yes_no import as_statement, asks_yes_or_no, opening_of

STRICT_RULE = "The entailment model is unavailable, so every content word had to be in the evidence."
NO_FACT = Verification(supported=True, score=1, reason="It states no fact.")


class ClaimChecker:
    def __init__(self, entailment: PairClassifier | None) -> None:
        self._entailment = entailment

    def is_strict(self) -> bool:
        """Loads the model to find out."""
        try:
            return self._entailment is None or "entailment" not in self._entailment.labels
        except UnavailableError:
            return True

    def verify(self, claim: str, evidence: str, question: str = "") -> Verification:
        return self.check(without_labels(claim, evidence), Evidence(evidence), question)

    def check(self, claim: str, evidence: Evidence, question: str = "") -> Verification:
        """A claim of several sentences is as good as its worst."""
        passed = []
        for start, end in sentence_spans(claim):
            result = self._check_sentence(claim[start:end], evidence, question)
            if not result.supported:
                return result
            if result is not NO_FACT:
                passed.append(result)
        return min(passed, key=lambda result: result.score, default=NO_FACT)

    def _check_sentence(self, sentence: str, evidence: Evidence, question: str) -> Verification:
        if is_code_block(sentence):
            missing = next(invented(sentence, "", evidence), None)
            return _lacking(missing) if missing else Verification(supported=True, score=1, reason="It is copied.")
        prose = stated_part(plain_text(sentence, keep_links=False))
        if opening := opening_of(prose):
            prose = stated_part(opening.rest)
            if asks_yes_or_no(question):
                statement = as_statement(question)
                label = "entailment" if opening.affirms else "contradiction"
                if self.is_strict() or self._read(statement, evidence)[label] < 0.5:
                    return Verification(supported=False, score=0, reason="The evidence gives no such yes or no.")
        if missing := next(invented(sentence, prose, evidence), None):
            return _lacking(missing)
        if not prose:
            return NO_FACT
        weights = content_weights(prose)
        covered = coverage(weights, evidence.terms)
        if self.is_strict():
            return Verification(supported=covered == 1, score=float(covered == 1), reason=STRICT_RULE)
        score = min(self._read(prose, evidence)["entailment"], covered)
        reason = "The evidence says so." if score >= 0.5 else "It does not follow from the evidence."
        return Verification(supported=score >= 0.5, score=score, reason=reason)

    def _read(self, statement: str, evidence: Evidence) -> dict[str, float]:
        assert self._entailment is not None
        logits = self._entailment.classify([(evidence.window(content_weights(statement)), statement)])[0]
        odds = np.exp(logits - logits.max())
        return dict(zip(self._entailment.labels, map(float, odds / odds.sum()), strict=True))


def _lacking(literal: str) -> Verification:
    return Verification(supported=False, score=0, reason=f"“{literal}” is not in the evidence.")
