"""What must be copied and not reworded: figures, dates, versions, identifiers, addresses, commands and names."""

import re
from collections.abc import Iterator

from grounded.core.english.figures import counted, is_stated
from grounded.core.english.terms import terms
from grounded.replies.claims.cited_text import CitedText, squeezed

_FENCED = re.compile(r"\s*(```++|~~~++)[^\n]*\n(?P<code>.*?)(?:\1\s*)?", re.S)
_CODE_SPAN = re.compile(r"(?<!`)`++([^`\n]++)`+")
_LINK_TARGET = re.compile(r"\]\(\s*([^()\s]+)")
_MARKUP = re.compile(r"</?[a-zA-Z][^<>]*>")
_IDENTIFIER = re.compile(
    r"""
    (?<![\w@/.-])
    (?: \w+://[^\s<>"')\]]+ | [\w.+-]+@[\w.-]+          # addresses
      | --?[a-zA-Z][\w-]*                               # flags
      | [~.]?/[\w.][\w./{}-]*                           # paths
      | \w+(?:\[\w+\])+                                 # indexed names
      | v?\d+(?:\.(?:\d+|x)){2,} | \d{4}-\d\d-\d\d      # versions and dates
      | [a-zA-Z][\w-]+(?:\.[a-z]\w+)+(?:/[\w./-]*)?     # file, host and dotted names
      | [a-zA-Z]\w*_\w+ | [A-Z]\w*(?:-[A-Z\d]\w*){2,} | [A-Z]+-\d+ | [a-zA-Z]+\d[\w.]*  # names in code, and error codes
    )
    """,
    re.X,
)
_NAME = re.compile(r"(?<![\w'’-])(?:[A-Z]\w+|[a-z]+[A-Z]\w*)")
_SENTENCE_OPENING = re.compile(r"(?:\A|[:.!?;(\"“–—-])\W*\Z")


def is_code_block(text: str) -> bool:
    return _FENCED.fullmatch(text) is not None


def invented(markdown: str, prose: str, evidence: CitedText) -> Iterator[str]:
    """The literals of a sentence that the evidence lacks. `prose` is the sentence without its markup."""
    identifiers = list(exact_strings(markdown, prose))
    yield from (text for text in identifiers if not evidence.holds(text))
    yield from (name for name in names_in(prose) if not evidence.terms.issuperset(terms(name)))
    for figure in counted(_IDENTIFIER.sub(" ", prose)):
        if not is_stated(figure, evidence.figures):
            yield figure.text


def exact_strings(markdown: str, prose: str) -> Iterator[str]:
    if block := _FENCED.fullmatch(markdown):
        yield from filter(None, map(squeezed, block["code"].splitlines()))
        return
    for pattern in (_CODE_SPAN, _LINK_TARGET, _MARKUP):
        yield from pattern.findall(markdown)
    yield from (identifier.rstrip(".,;:!?") for identifier in _IDENTIFIER.findall(prose))


def names_in(prose: str) -> Iterator[str]:
    """Capitalised words, apart from those that any word would be in their place."""
    for name in _NAME.finditer(prose):
        if not (name[0].istitle() and _SENTENCE_OPENING.search(prose, 0, name.start())):
            yield name[0]
