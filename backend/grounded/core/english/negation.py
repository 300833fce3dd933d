"""The words that deny, and what a sentence says without its denial."""

import re

NEGATION = r"not|no|never|cannot|\w+n['’]t"
"""Alternatives for a pattern, to which a caller adds what counts for its own purpose."""
# A negation in a condition or a warning denies nothing: "If you don't see it, …", "Don't share it".
_NO_DENIAL = re.compile(r"\b(?:if|when|unless|whether|that|which|who)\b[^,;]*$|^(?:please )?(?:do ?)?$", re.IGNORECASE)
_AFFIRMATIVES = {
    r"can(?:not|'t| not)": "can",
    r"won't": "will",
    r"(?:do|does)(?: not|n't)": "",
    r"(?<=\w)n't": "",
    r"not|never|no longer|no(?= \w)|non-": "",
    r"un(?=available|supported|able)|im(?=possible)|in(?=eligible)": "",
    r"prohibited|forbidden|banned": "allowed",
    r"excluded": "included",
    r"optional": "required",
}
_NEGATION = re.compile("|".join(rf"((?:\b|(?=n't))(?:{pattern}))" for pattern in _AFFIRMATIVES), re.IGNORECASE)


def is_negative(sentence: str) -> bool:
    return bool(_negations(sentence))


def affirmed(sentence: str) -> str | None:
    """What the sentence denies; None unless it holds exactly one denial."""
    negations = _negations(sentence)
    if len(negations) != 1 or _NO_DENIAL.search(sentence[: negations[0].start()]):
        return None
    negation = negations[0]
    affirmative = list(_AFFIRMATIVES.values())[(negation.lastindex or 1) - 1]
    return " ".join(f"{sentence[: negation.start()]}{affirmative}{sentence[negation.end() :]}".split())


def _negations(sentence: str) -> list[re.Match[str]]:
    found = _NEGATION.finditer(sentence.replace("’", "'"))
    return [match for match in found if match[0].lower() in ("un", "im", "in", "non-") or _ends_word(match)]


def _ends_word(match: re.Match[str]) -> bool:
    return not match.string[match.end() : match.end() + 1].isalnum()
