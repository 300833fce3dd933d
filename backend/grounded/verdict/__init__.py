"""Decides whether the passages answer a request."""

from typing import TYPE_CHECKING

from grounded.core.exports import on_first_use

if TYPE_CHECKING:
    from grounded.verdict.confirmed import answering, precedents_sha256, resembling
    from grounded.verdict.conflicts import compare
    from grounded.verdict.decide import Decider, undecided
    from grounded.verdict.gate import SHIPPED_GATES, STRICTNESSES, Calibration, Gate, Gates, ModelRole, Rates, Signals
    from grounded.verdict.meaning import Meaning
    from grounded.verdict.quoting import quoted, readable
    from grounded.verdict.readers import ANSWERS, QUOTE, gist_of
    from grounded.verdict.rulings import grounds_by_rule
    from grounded.verdict.signals import WORD_SIGNALS, signals_given_by
    from grounded.verdict.split_passage import SplitPassage, quotables_in
    from grounded.verdict.types import (
        Confidence,
        Decision,
        Part,
        Precedent,
        Provenance,
        Question,
        Reason,
        Strictness,
        Verdict,
    )
else:
    __getattr__ = on_first_use(__name__)
