"""The note that goes to a person with whatever was not answered."""

from collections.abc import Sequence

from grounded.domain.verdicts import Ruling


def handoff_note(rulings: Sequence[Ruling]) -> str:
    return "\n\n".join(f"Request: {ruling.request.text}\n{ruling.because}" for ruling in rulings)
