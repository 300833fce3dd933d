"""Decides whether the passages answer a request."""

from typing import TYPE_CHECKING

from grounded.core.exports import on_first_use

if TYPE_CHECKING:
    from grounded.verdict.confirmed import precedents_sha256, resembling
    from grounded.verdict.decide import Decider, undecided
    from grounded.verdict.examination import Examination
    from grounded.verdict.examiner import Examiner, read
    from grounded.verdict.gate import STRICTNESSES, Calibration, Gate, Look, Rates, Role, Signals
    from grounded.verdict.meaning import Meaning
    from grounded.verdict.quoting import quoted, readable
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
