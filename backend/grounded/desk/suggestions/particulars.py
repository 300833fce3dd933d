"""Finds what belongs to one person in a text: names, contact details, and the numbers of orders and accounts."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

import numpy as np

from grounded.core.english.terms import terms
from grounded.core.english.words import GRAMMAR_WORDS, rarity
from grounded.core.markdown.sentences import sentence_spans
from grounded.core.redaction.masks import mask_private
from grounded.core.redaction.rules import BANK_ACCOUNT, CARD, EMAIL, PHONE, SECRET
from grounded.desk.suggestions.classifiers import PHRASES, TextModels
from grounded.desk.suggestions.types import Removal

CUT = "…"
A_PERSON = 0.45
# "The Harper sofa" and "ask for Wren" show in their sentences what the bare word does not.
WEIGHT_OF_CONTEXT = 0.65
# A word that the ticket gives as a name is taken for one, unless it is common and plainly none, as "Team" is.
PERHAPS_A_PERSON = 0.2
UNCOMMON = 0.7

_MASKS = re.compile("|".join(map(re.escape, (SECRET, CARD, BANK_ACCOUNT, EMAIL, PHONE))))
_WORD = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]{2,})*")
_CAPITAL = r"[A-ZÀ-Þ][\w'’-]{0,30}"
_TITLED = re.compile(rf"\b(?:Mrs?|Ms|Mx|Miss|Dr|Prof)\.? {_CAPITAL}(?: {_CAPITAL})?")
_ADDRESS = re.compile(
    rf"""(?: \b\d{{1,5}}[A-Za-z]?,?[ ](?:(?:{_CAPITAL}|\d+(?:st|nd|rd|th))\.?[ ]){{1,3}}
          (?:St|Rd|Ave|Blvd|Ln|Dr|Ct|Pl|Drive|Way|Close|Court|Place|Square|Row|Hill|Grove|Gardens|Park|Walk|Mews|Quay
            |Circle|Trail|Parade|Parkway|Highway|Wharf|Rise|View)\b
        | \b\d{{1,5}}[A-Za-z]?,?[ ](?:[\w'’.-]{{1,30}}[ ]){{1,3}}
          (?i:street|road|avenue|lane|boulevard|crescent|terrace)\b
        | \b\w{{0,30}}(?i:stra(?:ß|ss)e|str\.|weg|platz|allee|gasse|straat|laan|gracht|gatan?|vägen|veien|vej|katu)
          [ ]\d{{1,4}}[a-z]?\b
        | \b(?:\d{{1,4}},?[ ](?i:rue|avenue|boulevard)|Calle|Avenida|Rua|Viale|Piazza|Via(?=[ ]\w+,?[ ]\d))
          (?:[ ][a-z]{{2,3}}){{0,2}}(?:[ ]{_CAPITAL}){{1,3}}(?:,?[ ]\d{{1,4}}\b)?
        | (?<=\b(?:at|to)[ ])\d{{1,4}}(?:[ ]{_CAPITAL}){{2,3}}(?=,[ ]{_CAPITAL})
        | \b(?i:flat|apt\.?|apartment|suite|p\.?o\.?[ ]box)[ ]\#?\d{{1,5}}[A-Za-z]?\b(?![ ]?(?:%|[.,]\d))
        | \b(?:[A-Z]{{1,2}}\d[A-Z\d]?[ ]\d[A-Z]{{2}}|[A-Z]\d[A-Z][ ]\d[A-Z]\d)\b
        ) (?:,(?:[ ](?:{_CAPITAL}|\d\w{{2,5}})){{1,4}}){{0,3}}""",
    re.VERBOSE,
)
_REFERENCE = re.compile(
    r"""(?<![\w/])\#[ ]?(?=[\w-]{0,8}\d{3})[\w-]++
    | \b(?i:order|invoice|ticket|case|account|customer|booking|reservation|ref|reference|tracking|serial|policy|claim
          |member|membership|rma|transaction|ending)
      (?i:[ ](?:number|no\.?|id|code|is|was|in)){0,2}:?[ ](?P<labelled>(?=[\w-]{0,12}\d{3})[\w-]++)(?![ ]?%|[.,]\d)
    | (?<![\w$€£.,-])(?<!(?i:error)[ ])(?<!(?i:code)[ ])(?<!(?i:port)[ ])(?<!articles/)(?!0x|\d+000\b|\d{4}-\d\d-\d\d\b)
      (?=(?:[A-Za-z_-]{0,12}\d){5})[\w-]++""",
    re.VERBOSE,
)
_AMOUNT = re.compile(
    r"[$€£] ?\d[\d,]*+(?:\.\d+)?|(?<![\d,.])\d[\d,.]*+ ?(?:[€£]|(?i:usd|eur|gbp|dollars|euros|pounds)\b)"
)
_CUTS = re.compile(rf"{CUT}(?:['’]s)?(?:[ ,]*{CUT})*")
# A cut that was only an aside goes with the words that brought it in: "a refund for order …" is "a refund".
_CUT_ASIDE = re.compile(
    rf",? (?:for|near|about|regarding|with|of|on|at|from|under)(?: my| our| the)?(?: [a-z]+)? {CUT}"
)


class Particulars:
    """Those of one ticket. `people` is what its export, its greeting and its signature call the people in it."""

    def __init__(self, people: Iterable[str], models: TextModels) -> None:
        self._models = models
        people = [" ".join(_WORD.findall(person)) for person in people if "@" not in person]
        words = {word for person in people for word in person.split() if len(word) > 1}
        names = {*(person for person in people if " " in person), *filter(self._may_be_name, words)}
        known = "|".join(map(re.escape, sorted(names, key=len, reverse=True))) or "(?!)"
        self.known_name = re.compile(rf"\b(?:{known})\b", re.IGNORECASE)

    def kind_in(self, sentence: str) -> Removal | None:
        if _without_contacts(sentence) != sentence:
            return "contact"
        if _REFERENCE.search(sentence):
            return "number"
        return "name" if self._without_names(sentence) != sentence else None

    def cut_from(self, question: str) -> str:
        """A sentence that had particulars is left out where another says what is asked."""
        sentences = [question[start:end] for start, end in sentence_spans(question)]
        cut = [self._cut(sentence) for sentence in sentences]
        asking = [each for each in cut if CUT not in each or each.endswith("?")]
        return _CUT_ASIDE.sub("", " ".join(asking if terms(" ".join(asking)) else cut))

    def _cut(self, sentence: str) -> str:
        """An amount in a question is what that customer paid or wants."""
        numberless = _REFERENCE.sub(_cut_reference, _AMOUNT.sub(CUT, _without_contacts(sentence)))
        return _CUTS.sub(CUT, self._without_names(numberless))

    def _without_names(self, text: str) -> str:
        text = _TITLED.sub(CUT, text)
        for phrase in list(_capitalised_phrases(text)):
            if _is_person(phrase, text, self._models):
                text = re.sub(rf"\b{re.escape(phrase)}\b", CUT, text)
        return self.known_name.sub(CUT, text)

    def _may_be_name(self, word: str) -> bool:
        if word.casefold() in GRAMMAR_WORDS:
            return False
        return rarity(word.casefold()) >= UNCOMMON or _odds_of_person(word.title(), self._models) >= PERHAPS_A_PERSON


def _without_contacts(text: str) -> str:
    return _ADDRESS.sub(CUT, _MASKS.sub(CUT, mask_private(text)))


def _cut_reference(found: re.Match[str]) -> str:
    return found[0].removesuffix(found["labelled"] or found[0]) + CUT


def _capitalised_phrases(text: str) -> Iterator[str]:
    """Any sentence starts with a capital, so a common word at its start is no part of a name."""
    for run in re.finditer(rf"(?<![\w'’-]){_CAPITAL}(?: {_CAPITAL}){{0,3}}", text):
        words = [re.sub(r"['’][a-z]{1,2}$", "", word) for word in run[0].split()]
        starts_sentence = not re.search(r"[\w,;] $", text[max(0, run.start() - 2) : run.start()])
        if starts_sentence and rarity(words[0].casefold()) < UNCOMMON and len(words) == 1:
            continue
        if named := [word for word in words if not word.isupper() and word.casefold() not in GRAMMAR_WORDS]:
            yield " ".join(named)
            yield from [" ".join(named[1:])] if starts_sentence and len(named) > 1 else ()


def _is_person(phrase: str, sentence: str, models: TextModels) -> bool:
    odds, noun = _odds_of_person(phrase, models), phrase.split()[-1].casefold()
    # A Rider or an Admin is a person too. Unlike a name, such a word is in use both with an s and without.
    if odds < PERHAPS_A_PERSON and rarity(noun[:-1] if noun.endswith("s") else f"{noun}s") < 1:
        return False
    if models.entailment and "entailment" in models.entailment.labels:
        raised = np.exp(models.entailment.classify([(sentence, f"{phrase} is a person.")])[0])
        follows = raised[models.entailment.labels.index("entailment")] / raised.sum()
        odds += WEIGHT_OF_CONTEXT * (float(follows) - odds)
    return odds >= A_PERSON


@lru_cache(maxsize=20_000)
def _odds_of_person(phrase: str, models: TextModels) -> float:
    return PHRASES.odds([phrase], models)[0]["people"]
