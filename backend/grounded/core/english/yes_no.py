"""A "Yes" or a "No" claims whatever was asked, so it is checked as that statement."""

import re
from dataclasses import dataclass

_OPENING = re.compile(
    r"\W*(?:(?P<yes>yes|yeah|yep|correct|that(?:['’]s| is) (?:right|correct))|(?P<no>no|nope)"
    r"|(?P<assent>sure(?: thing)?|of course|absolutely|certainly|definitely))"
    # "Yes, you can." says no more than "Yes."
    r"(?:,? (?:you|it|we|they|there) (?:can|do|does|is|are|will|may)(?:n?['’]t| ?not)?(?=\s*[.!]?\Z))?"
    r"\s*(?:[,.!:;–—-]+\s*|\Z)",
    re.I,
)
_AUXILIARY = r"can|could|may|do|does|did|is|are|am|was|were|will|would|should|must|has|have"
_YES_NO_QUESTION = re.compile(rf"\W*(?P<verb>{_AUXILIARY})(?:n?['’]t)? (?P<first>\S+) (?P<rest>.+?)\W*", re.I | re.S)
_OPEN_QUESTION = re.compile(
    r"(?:\A\W*|\b(?:tell (?:me|us)|explain|know) )(?:how|what|when|where|which|who|why)\b|\bcan you help\b", re.I
)
_PRONOUNS = {"i": "you", "we": "you", "you": "we", "it": "it", "they": "they", "there": "there"}
_CUSTOMERS_WORDS = {"i": "you", "me": "you", "my": "your", "our": "your", "am": "are"}


@dataclass(frozen=True)
class Opening:
    affirms: bool
    may_be_courtesy: bool
    """As "Sure!" is, before the answer to a question that asks how."""
    rest: str

    def answers(self, question: str) -> bool:
        if self.may_be_courtesy and not _YES_NO_QUESTION.fullmatch(question):
            return False
        return bool(question.strip()) and not _OPEN_QUESTION.search(question)


def opening_of(sentence: str) -> Opening | None:
    match = _OPENING.match(sentence)
    if match is None or re.match(r"\W*no-\w", sentence, re.I):
        return None
    return Opening(not match["no"], bool(match["assent"]), sentence[match.end() :])


def as_statement(question: str) -> str:
    """Turns "Can I export my data?" into "you can export your data." Rough, but an entailment model reads it."""
    match = _YES_NO_QUESTION.fullmatch(question)
    if match is None:
        return question.rstrip("? ") + "."
    verb = "" if match["verb"].lower() in ("do", "does", "did") else match["verb"].lower()
    subject = _PRONOUNS.get(match["first"].lower())
    # Without a parser the end of a longer subject is unknown, so the verb is left out.
    statement = f"{subject} {verb} {match['rest']}" if subject else f"{match['first']} {match['rest']}"
    return " ".join(_CUSTOMERS_WORDS.get(word.lower(), word) for word in statement.split()) + "."
